#include "games/random.hpp"

#include <limits>
#include <span>

#include <sodium.h>

namespace parlor {
namespace {

void store_little_endian(std::span<unsigned char> bytes, std::uint64_t value) {
  for (auto& byte : bytes) {
    byte = static_cast<unsigned char>(value);
    value >>= 8U;
  }
}

}  // namespace

Random::Key Random::key_from_seed(std::uint64_t seed) {
  Key key{};
  store_little_endian(key, seed);
  return key;
}

std::uint64_t Random::bits() {
  std::array<unsigned char, crypto_stream_chacha20_ietf_NONCEBYTES> nonce{};
  store_little_endian(std::span(nonce).first(8), drawn_++);
  store_little_endian(std::span(nonce).last(4), stream_);

  std::array<unsigned char, 8> bytes{};
  crypto_stream_chacha20_ietf(bytes.data(), bytes.size(), nonce.data(), key_.data());
  std::uint64_t value = 0;
  for (const auto byte : bytes) value = value << 8U | byte;
  return value;
}

int Random::between(int min, int max) {
  const auto count = static_cast<std::uint64_t>(std::int64_t{max} - min + 1);
  // The few values past the last whole multiple would favour small results.
  const auto fair = std::numeric_limits<std::uint64_t>::max() / count * count;
  auto value = bits();
  while (value >= fair) value = bits();
  return static_cast<int>(min + static_cast<std::int64_t>(value % count));
}

double Random::fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

}  // namespace parlor
