#include "client/bot/tankwar/baselines.hpp"

#include <algorithm>

#include "client/bot/tankwar/crowd.hpp"
#include "client/bot/tankwar/position.hpp"
#include "client/bot/tankwar/searchers.hpp"

namespace parlor::tankwar::ai {
namespace {

// A move is as harmful as the worst that any one rival can make of it.
std::vector<Action> least_harmful_moves(const View& view, Seat seat) {
  PerAction<int> worst{};
  SearchPosition next;
  for (const Seat rival : rivals_of(view, seat)) {
    const auto position = SearchPosition::seen_from(0, pair_view(view, seat, rival));
    for (const Action ours : all_actions) {
      for (const Action theirs : all_actions) {
        position.play(ours, theirs, next);
        worst[ours] = std::max(worst[ours], position.us().life - next.us().life);
      }
    }
  }
  return cheapest([&](Action ours) { return worst[ours]; });
}

// Alpha-beta on the lead in life, in which the other tank shows its move first every turn.
class AlphaBetaSearch {
 public:
  std::vector<Action> best_answers(const SearchPosition& position, Action theirs) {
    return cheapest([&](Action ours) {
      return -value_after(position, ours, theirs, depth, {-2 * win, 2 * win});
    });
  }

 private:
  static constexpr int depth = 6;
  static constexpr int win = 2 * life_range.max;

  int value_after(const SearchPosition& position, Action ours, Action theirs, int turns,
                  Range window) {
    SearchPosition& next = scratch_[turns - 1];
    position.play(ours, theirs, next);
    if (next.fate == Fate::won) return win + turns;
    if (next.fate == Fate::lost) return -win - turns;
    if (next.fate == Fate::drawn) return 0;
    return turns == 1 ? next.lead() : value_of(next, turns - 1, window);
  }

  int value_of(const SearchPosition& position, int turns, Range window) {
    for (const Action theirs : all_actions) {
      int best = window.min;
      for (const Action ours : all_actions) {
        best = std::max(best, value_after(position, ours, theirs, turns, {best, window.max}));
        if (best >= window.max) break;
      }
      window.max = std::min(window.max, best);
      if (window.max <= window.min) break;
    }
    return window.max;
  }

  std::array<SearchPosition, depth> scratch_;
};

class BaselineTank : public bot::Strategy<TankWar> {
 public:
  BaselineTank(bot::Baseline baseline, const Random& random)
      : baseline_(baseline), random_(random) {}

  void overhear(const Move& move) override { overheard_ = move.action; }

  Command<Move> decide(const View& view, Seat seat) override {
    return {Verb::move, {bot::pick(random_, candidates(view, seat))}};
  }

 private:
  std::vector<Action> candidates(const View& view, Seat seat) {
    if (baseline_ == bot::Baseline::wanderer) return moves_on_map({pair_view(view, seat, seat)});
    // Those that search know only the duel, so they dodge until they have one.
    if (baseline_ == bot::Baseline::dodger || view.tanks.size() > 2)
      return least_harmful_moves(view, seat);
    const auto position = SearchPosition::seen_from(seat, view);
    if (baseline_ == bot::Baseline::mcts) return {tree_search_move(position, random_)};
    if (baseline_ == bot::Baseline::sampler) return {sampled_move(position, random_)};
    if (baseline_ == bot::Baseline::maximin) return {maximin_move(position, random_)};
    return foresight_.best_answers(position, overheard_);
  }

  bot::Baseline baseline_;
  Random random_;
  AlphaBetaSearch foresight_;
  Action overheard_ = Action::forward;
};

}  // namespace
}  // namespace parlor::tankwar::ai

namespace parlor::bot {

StrategyPtr<TankWar> make_baseline(Baseline baseline, const Random& random) {
  namespace ai = tankwar::ai;
  return ai::for_any_table(std::make_unique<ai::BaselineTank>(baseline, random));
}

}  // namespace parlor::bot
