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

}  // namespace parlor::server
