// Solves a board: the use of undos and re-rolls that finishes in the fewest turns on average.
#pragma once

#include <algorithm>

#include "games/chutes/rules.hpp"

namespace parlor::chutes::ai {

// Value iteration over a pawn's trail and its undos and re-rolls left. Other pawns are ignored,
// since they never get in the way. Undoing keeps the roll, so it never pays to undo before rolling.
class Solver {
 public:
  // For pawns with at most this many of each. It counts on no more than `depth` undos in a row in
  // later turns, and each one fewer makes it about ten times smaller and quicker. best_verb()
  // weighs every undo of this turn regardless.
  Solver(const Board& board, int undos, int rerolls, int depth = max_undos);

  // From the start of a turn.
  double expected_turns(const Pawn& pawn) const;
  // The turns still needed after this one, for each answer to a roll of `total` that the dice can
  // give.
  double turns_after(const Pawn& pawn, int total, Verb verb) const;
  // What to do about a roll of `total`.
  Verb best_verb(const Pawn& pawn, int total) const;

 private:
  static constexpr int max_totals = 12;
  using ByRoll = std::array<double, max_totals>;

  // A tile and the moves made from it that can still be undone. Its number has the tile for its
  // leading digit and a digit for each roll, so an undo divides and a move multiplies.
  struct Trail {
    int moves = 0;
    int number = 0;
  };
  struct UndosAndRerolls {
    int undos = 0;
    int rerolls = 0;
  };

  void chart_trails();
  void solve(UndosAndRerolls stock, int moves);
  double improve(UndosAndRerolls stock, int moves);

  ByRoll turns_after_moving(UndosAndRerolls stock, Trail trail) const;
  ByRoll turns_after_undoing(UndosAndRerolls stock, Trail trail) const;
  double turns_after_rerolling(UndosAndRerolls stock, Trail trail) const;
  Trail trail_of(const Pawn& pawn, int most_moves) const;
  int longest_trail(int undos) const { return std::min(undos, depth_); }

  int tile_after(int tile, int roll) const { return tiles_[1][tile * rolls_ + roll]; }
  std::vector<double>& turns(UndosAndRerolls stock, int moves) {
    return turns_[stock.undos][stock.rerolls][moves];
  }
  const std::vector<double>& turns(UndosAndRerolls stock, int moves) const {
    return turns_[stock.undos][stock.rerolls][moves];
  }

  template <class T>
  using ByMoves = std::array<std::vector<T>, max_undos + 1>;

  Board board_;
  UndosAndRerolls most_;
  int depth_;
  int least_total_;  // A `roll` here counts up from this total.
  int rolls_;
  ByRoll odds_{};
  ByMoves<int> tiles_;      // Where each trail ends.
  ByMoves<int> shortened_;  // Each trail's number without its oldest move.
  std::array<std::array<ByMoves<double>, max_rerolls + 1>, max_undos + 1> turns_;
};

}  // namespace parlor::chutes::ai
