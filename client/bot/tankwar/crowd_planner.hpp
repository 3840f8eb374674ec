// Which move does best among several rivals?
#pragma once

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {

struct CrowdSettings {
  int turns = 1;       // How far to look ahead.
  float boldness = 0;  // What a life taken is worth, where a life kept is worth 1.
  float caution = 0;   // The weight of a rival's worst move, against the average of its moves.
};

// Eight tanks have 6,561 ways to play a turn, but two have nine. So this searches an encounter with
// each near rival, as if the rest were not there, and adds up what each rival changes.
class CrowdPlanner {
 public:
  explicit CrowdPlanner(const CrowdSettings& settings);

  // `seat` must have a rival.
  PerAction<float> rate_moves(const View& view, Seat seat);

 private:
  PerAction<float> rate_encounter(const View& view, int turns);
  float worth_after(const View& view, Action ours, Action theirs, int turns);

  CrowdSettings settings_;
  std::vector<View> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
