// Defence: does a move keep our lead even against an opponent who sees each of our moves?
#pragma once

#include <span>

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {

class Safety {
 public:
  // The first of `wishes` that is proved to keep the present lead for `horizon` turns. If none is,
  // the first of those that keep it longest. A level game may end in a draw, but none in a loss.
  Action first_safe(const SearchPosition& position, std::span<const Action> wishes, int horizon);

 private:
  // What is known of one position and lead: it can be kept through one turn and not through
  // another.
  struct Proof {
    std::uint64_t key = 0;
    int holds_through = 0;
    int fails_by = 0;
  };

  bool holds(const SearchPosition& position, int turns);
  bool move_holds(const SearchPosition& position, Action ours, int turns);

  int lead_ = 0;
  int steps_left_ = 0;
  std::vector<Proof> proofs_;            // A hash table that forgets. It lasts from turn to turn.
  std::vector<SearchPosition> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
