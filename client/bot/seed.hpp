#pragma once

#include <limits>

#include <sodium.h>

namespace parlor::bot {

inline constexpr int max_seed = std::numeric_limits<int>::max();

// From the operating system, and small enough to type back in as --seed.
inline int fresh_seed() { return static_cast<int>(randombytes_uniform(max_seed)); }

}  // namespace parlor::bot
