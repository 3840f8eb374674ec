// Attack in a crowd: a tank that dodges well is hurt only by a trap, which takes the duel's
// planner.
#pragma once

#include "client/bot/tankwar/opponent_study.hpp"
#include "client/bot/tankwar/planner.hpp"

namespace parlor::tankwar::ai {

// The tank with most life outlasts the rest, so it hunts those that it does not lead yet.
class CrowdHunter {
 public:
  // What each move is worth to the hunt. All 0, if it leads everybody.
  PerAction<float> rate_moves(const View& view, Seat seat);

 private:
  Planner planner_;
  std::array<OpponentStudy, max_seats> studies_;  // By seat.
};

}  // namespace parlor::tankwar::ai
