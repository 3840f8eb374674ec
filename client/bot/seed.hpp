#pragma once

#include <charconv>
#include <cstdint>

#include <sodium.h>

#include "games/refusal.hpp"

namespace parlor::bot {

// From the operating system, and short enough to type back in as --seed.
inline int fresh_seed() { return static_cast<int>(randombytes_uniform(1'000'000'000)); }

// The value of --seed, or a fresh seed if it was not given. Throws a Refusal.
inline std::uint64_t seed_from_flag(const std::string& flag) {
  if (flag.empty()) return fresh_seed();
  std::uint64_t seed = 0;
  const char* end = flag.data() + flag.size();
  const auto [stop, error] = std::from_chars(flag.data(), end, seed);
  if (error != std::errc() || stop != end) {
    throw Refusal(code::bad_options, "--seed must be a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

}  // namespace parlor::bot
