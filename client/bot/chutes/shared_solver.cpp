#include "client/bot/chutes/shared_solver.hpp"

namespace parlor::chutes::ai {

std::shared_ptr<SharedSolver> SharedSolver::find(const Board& board, const Pawn& pawn) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<SharedSolver>> in_use;
  const std::scoped_lock lock(mutex);
  std::erase_if(in_use, [](const auto& one) { return one.expired(); });
  for (const auto& one : in_use) {
    if (auto held = one.lock(); held && held->covers(board, pawn)) return held;
  }
  auto made = std::make_shared<SharedSolver>(board, pawn);
  in_use.push_back(made);
  return made;
}

bool SharedSolver::covers(const Board& board, const Pawn& pawn) const {
  return board == board_ && pawn.undos <= undos_ && pawn.rerolls <= rerolls_;
}

const Solver& SharedSolver::solved() {
  const std::scoped_lock lock(solving_);
  if (!solver_) solver_.emplace(board_, undos_, rerolls_, depth);
  return *solver_;
}

}  // namespace parlor::chutes::ai
