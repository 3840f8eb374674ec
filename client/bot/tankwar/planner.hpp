// Attack: which move does best if the opponent keeps to its habits?
#pragma once

#include "client/bot/tankwar/habits.hpp"

namespace parlor::tankwar::ai {

struct Outlook {
  int depth = 1;       // In turns.
  float boldness = 0;  // What a life taken is worth beyond a life kept.
};

// Expectimax: the best of our moves, over the average of theirs as `habits` weighs them.
class Planner {
 public:
  // `previous` is the opponent's last move.
  PerAction<float> rate_moves(const Position& position, Action previous, const Habits& habits,
                              const Outlook& outlook);

 private:
  PerAction<float> expect(const Position& position, Action previous, int depth);
  float judge(const Position& position) const;

  const Position* root_ = nullptr;
  const Habits* habits_ = nullptr;
  Outlook outlook_;
  std::vector<Outcomes> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
