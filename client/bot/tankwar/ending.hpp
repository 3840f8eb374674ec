// The last turns of a duel, when the map is small enough to search to the end of the game.
#pragma once

#include <unordered_map>

#include "client/bot/tankwar/opponent_model.hpp"

namespace parlor::tankwar::ai {

// One game's solution, which grows as it is asked for. Lines in which we fall behind are given up
// as lost, so what it proves is true, but it finds no sacrifice.
class Ending {
 public:
  // With a lead, a move that wins whatever they do. When level, among the moves that cannot lose,
  // the one most likely to win against their `habits`. None if there is no such move, or too much
  // to search.
  std::optional<Action> best_move(const SearchPosition& position, const OpponentModel& habits);

 private:
  struct Findings {
    std::optional<bool> wins;
    std::optional<bool> survives;
    std::optional<float> hope;
  };
  struct Choice {
    std::optional<Action> move;
    float hope = 0;  // The chance of a win.
  };

  bool must_stop(int depth) const;
  // Whether we can force `goal` or better on an opponent who sees each of our moves.
  bool secures(const SearchPosition& position, Fate goal, int depth);
  bool move_secures(const SearchPosition& position, Action ours, Fate goal, int depth);
  Choice most_hopeful(const SearchPosition& position, int depth);
  float hope_of(const SearchPosition& position, int depth);

  const OpponentModel* opponent_ = nullptr;
  int steps_left_ = 0;
  std::unordered_map<std::uint64_t, Findings> findings_;
  std::vector<Outcomes> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
