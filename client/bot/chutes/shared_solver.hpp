// One solver for all the seats of this process that play on the same board.
#pragma once

#include <memory>
#include <mutex>

#include "client/bot/chutes/solver.hpp"

namespace parlor::chutes::ai {

class SharedSolver {
 public:
  // The depth of the solver that `hard` plays by.
  static constexpr int depth = max_undos - 1;

  // The one that another seat holds, if that covers this pawn, or else a new one.
  static std::shared_ptr<SharedSolver> find(const Board& board, const Pawn& pawn);

  SharedSolver(Board board, const Pawn& pawn)
      : board_(std::move(board)), undos_(pawn.undos), rerolls_(pawn.rerolls) {}

  bool covers(const Board& board, const Pawn& pawn) const;
  // The first thread to ask solves the board, and only those who share it wait.
  const Solver& solved();

 private:
  Board board_;
  int undos_;
  int rerolls_;
  std::mutex solving_;
  std::optional<Solver> solver_;
};

}  // namespace parlor::chutes::ai
