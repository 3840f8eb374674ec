// Turn order for games whose players take turns and can leave. A player has a `left` flag.
#pragma once

#include "games/game.hpp"

namespace parlor {

template <class Player>
Seats still_playing(const std::vector<Player>& players) {
  Seats seats;
  for (Seat seat = 0; seat < std::ssize(players); ++seat) {
    if (!players[seat].left) seats.add(seat);
  }
  return seats;
}

// The first of `seats` after `seat`, going round the table. `seat` itself if there is no other.
constexpr Seat next_after(Seat seat, Seats seats) {
  for (int step = 1; step < max_seats; ++step) {
    if (const Seat next = (seat + step) % max_seats; seats.contains(next)) return next;
  }
  return seat;
}

}  // namespace parlor
