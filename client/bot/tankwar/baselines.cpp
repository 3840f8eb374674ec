#include "client/bot/tankwar/baselines.hpp"

#include <algorithm>

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {
namespace {

std::vector<Action> least_harmful_moves(const SearchPosition& position) {
  Outcomes outcomes;
  play_all(position, outcomes);
  return cheapest([&](Action ours) {
    int worst = 0;
    for (const SearchPosition& next : outcomes[ours]) {
      worst = std::max(worst, position.us().life - next.us().life);
    }
    return worst;
  });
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
    return {Verb::move, {bot::pick(random_, candidates(SearchPosition::seen_from(seat, view)))}};
  }

 private:
  std::vector<Action> candidates(const SearchPosition& position) {
    if (baseline_ == bot::Baseline::wanderer) return moves_on_map(position);
    if (baseline_ == bot::Baseline::dodger) return least_harmful_moves(position);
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
  return std::make_unique<tankwar::ai::BaselineTank>(baseline, random);
}

}  // namespace parlor::bot
