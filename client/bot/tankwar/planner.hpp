// Attack: which move does best if the opponent keeps to its habits?
#pragma once

#include "client/bot/tankwar/opponent_model.hpp"

namespace parlor::tankwar::ai {

struct SearchSettings {
  int effort = 0;      // The most positions to visit. One turn is searched regardless.
  float boldness = 0;  // What a life taken is worth beyond a life kept.
  float dread = 0;     // What falling behind costs beyond the life itself.
};

// Expectimax: the best of our moves, over the average of theirs as `habits` weighs them.
class Planner {
 public:
  // `previous` is the opponent's last move.
  PerAction<float> rate_moves(const SearchPosition& position, Action previous,
                              const OpponentModel& habits, const SearchSettings& settings);

 private:
  struct Memo {
    std::uint64_t key = 0;
    float worth = 0;
  };

  PerAction<float> expect(const SearchPosition& position, Action previous, int depth);
  float worth_of(const SearchPosition& position, int depth);
  float judge(const SearchPosition& position) const;

  const SearchPosition* root_ = nullptr;
  const OpponentModel* opponent_ = nullptr;
  SearchSettings settings_;
  // Leaves are measured against the root, so that the terms stay small however far off a tank is.
  int root_aim_error_ = 0;
  int root_off_centre_ = 0;
  bool hunting_ = true;

  int searches_ = 0;  // Salts the keys, which saves clearing the memos.
  int effort_left_ = 0;
  std::vector<Memo> memos_;        // A hash table that forgets.
  std::vector<Outcomes> scratch_;  // One for each depth.
};

}  // namespace parlor::tankwar::ai
