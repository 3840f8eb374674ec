// Which move does best among several rivals?
#pragma once

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {

struct CrowdSettings {
  int turns = 1;           // How far to look ahead.
  float boldness = 0;      // What a life taken is worth, where a life kept is worth 1.
  float dread = 0;         // What being hurt costs beyond the life itself.
  float rash_odds = 0.1F;  // That a rival risks more life than it must, against a careful move.
};

// Eight tanks have 6,561 ways to play a turn, but two have nine. So the rules play out a tree for
// each near rival, as if the rest were not there. Expectimax then walks the trees in step and adds
// up what each rival changes, which shows when one closes the way out from another.
class CrowdPlanner {
 public:
  explicit CrowdPlanner(const CrowdSettings& settings);

  // `seat` must have a rival.
  PerAction<float> rate_moves(const View& view, Seat seat);

 private:
  static constexpr int most_rivals = 4;

  // One turn with one rival. Nodes are known by their index in `nodes_`.
  struct Node {
    PerAction<float> worth{};          // Of each of our moves, on this turn alone.
    PerAction<float> odds{};           // Of each of theirs.
    PerAction<PerAction<int>> next{};  // As [ours][theirs].
  };
  static constexpr int none = -1;  // Past the last turn, or our destruction.
  // Where we are in each tree. The first has no rival.
  using Place = std::array<int, 1 + most_rivals>;

  int grow(const View& view, int turns);
  PerAction<float> rate(const Place& place, int turns) const;
  float follow(Place place, Action ours, int tree, int turns) const;

  CrowdSettings settings_;
  int trees_ = 0;
  std::vector<Node> nodes_;
  std::vector<View> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
