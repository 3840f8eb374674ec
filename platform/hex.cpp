#include "platform/hex.hpp"

#include <sodium.h>

namespace parlor::platform {

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string hex(2 * bytes.size(), '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

bool from_hex(std::string_view hex, std::span<unsigned char> bytes) {
  return sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr,
                        nullptr) == 0 &&
         to_hex(bytes) == hex;
}

}  // namespace parlor::platform
