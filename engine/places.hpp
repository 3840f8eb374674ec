// Who comes where, in any game.
#pragma once

#include <span>

#include "games/game.hpp"

namespace parlor {

// How one seat stood when the game ended.
struct Finish {
  int merit = 0;
  int quit_order = 0;  // 1 for the first to quit, and 0 for somebody who did not.
};

// `stopped_by` is set if the game was cut short from outside, to those who did it, if any.
PlacedResult place(Result result, std::span<const Finish> seats, std::optional<Seats> stopped_by);

}  // namespace parlor
