#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <sodium.h>

namespace parlor::arena {

// The same on every machine. Kept competitions depend on it, so it must not change.
inline std::uint64_t digest_of(std::string_view text) {
  std::array<unsigned char, crypto_generichash_BYTES_MIN> bytes{};
  crypto_generichash(bytes.data(), bytes.size(),
                     reinterpret_cast<const unsigned char*>(text.data()), text.size(), nullptr, 0);
  std::uint64_t digest = 0;
  for (const unsigned char byte : bytes) digest = (digest << 8U) | byte;
  return digest;
}

}  // namespace parlor::arena
