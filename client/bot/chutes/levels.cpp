#include "client/bot/chutes/levels.hpp"

#include "client/bot/chutes/shared_solver.hpp"

namespace parlor::chutes::ai {
namespace {

class OptimalStrategy : public bot::Strategy<Chutes> {
 public:
  void prepare(const View& start, Seat seat) override {
    if (seat < std::ssize(start.pawns)) solve(start.board, start.pawns[seat]);
  }

  Command<Move> decide(const View& view, Seat seat) override {
    if (!view.roll) return {Verb::roll};
    const Pawn& pawn = view.pawns[seat];
    return {solve(view.board, pawn).best_verb(pawn, total_of(*view.roll))};
  }

 private:
  const Solver& solve(const Board& board, const Pawn& pawn) {
    if (!solver_ || !solver_->covers(board, pawn)) solver_ = SharedSolver::find(board, pawn);
    return solver_->solved();
  }

  std::shared_ptr<SharedSolver> solver_;
};

// Counts tiles, as a person does.
struct RuleOfThumb {
  double attention = 1;    // How often it thinks before it moves.
  int worth_a_reroll = 0;  // Tiles lost.
  int worth_an_undo = 0;   // Tiles gained.
  int kept_for_later = 0;  // Re-rolls that it will not spend on entering.
};

class RuleOfThumbStrategy : public bot::Strategy<Chutes> {
 public:
  RuleOfThumbStrategy(const RuleOfThumb& rule, const Random& random)
      : rule_(rule), random_(random) {}

  Command<Move> decide(const View& view, Seat seat) override {
    if (!view.roll) return {Verb::roll};
    if (!bot::chance(random_, rule_.attention)) return {Verb::move};
    const Pawn& pawn = view.pawns[seat];
    const auto ends_on = [&](int tile) {
      return view.board.after_jump(view.board.landing(tile, total_of(*view.roll)));
    };
    const int end = ends_on(pawn.tile);
    if (pawn.undos > 0 && !pawn.moves.empty() &&
        ends_on(pawn.moves.back().from) - end >= rule_.worth_an_undo) {
      return {Verb::undo};
    }
    const bool again = end == off_board
                           ? pawn.rerolls > rule_.kept_for_later
                           : pawn.rerolls > 0 && pawn.tile - end >= rule_.worth_a_reroll;
    return {again ? Verb::roll : Verb::move};
  }

 private:
  RuleOfThumb rule_;
  Random random_;
};

constexpr RuleOfThumb easy_rule{
    .attention = 0.3, .worth_a_reroll = 10, .worth_an_undo = 30, .kept_for_later = max_rerolls};
constexpr RuleOfThumb normal_rule{
    .attention = 0.85, .worth_a_reroll = 1, .worth_an_undo = 10, .kept_for_later = 2};

}  // namespace
}  // namespace parlor::chutes::ai

namespace parlor::bot {

StrategyPtr<Chutes> make_strategy(Chutes /*game*/, Level level, const Random& random) {
  namespace ai = chutes::ai;
  if (level == Level::hard) return std::make_unique<ai::OptimalStrategy>();
  return std::make_unique<ai::RuleOfThumbStrategy>(
      level == Level::easy ? ai::easy_rule : ai::normal_rule, random);
}

}  // namespace parlor::bot
