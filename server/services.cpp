#include "server/services.hpp"

#include <sodium.h>

namespace parlor::server {

std::string Services::new_token() const {
  std::array<unsigned char, 16> bytes{};
  fill_random(bytes);
  return to_hex(bytes);
}

void fill_from_system(std::span<unsigned char> bytes) {
  randombytes_buf(bytes.data(), bytes.size());
}

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string hex(2 * bytes.size(), '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

}  // namespace parlor::server
