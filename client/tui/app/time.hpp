#pragma once

#include <chrono>
#include <optional>

#include "games/game.hpp"

namespace parlor::tui {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

// When something next needs attention, if it ever does.
using WakeTime = std::optional<Time>;

inline WakeTime earlier(WakeTime one, WakeTime other) {
  return !other || (one && *one < *other) ? one : other;
}

}  // namespace parlor::tui
