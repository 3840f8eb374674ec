#pragma once

#include <array>
#include <cstdint>

namespace parlor {

// A ChaCha20 stream of draws: the same on every platform, and no draw tells the next.
// Stored matches are re-run from their key, so the draws for a key must never change.
class Random {
 public:
  using Key = std::array<unsigned char, 32>;

  static Key key_from_seed(std::uint64_t seed);

  // One key gives unrelated draws on each stream.
  explicit Random(const Key& key, std::uint32_t stream = 0) : key_(key), stream_(stream) {}
  explicit Random(std::uint64_t seed) : Random(key_from_seed(seed)) {}

  std::uint64_t bits();
  // Uniform, both ends included.
  int between(int min, int max);
  // Uniform from 0 up to, but not including, 1.
  double fraction();

  bool operator==(const Random&) const = default;

 private:
  Key key_;
  std::uint32_t stream_;
  std::uint64_t drawn_ = 0;
};

}  // namespace parlor
