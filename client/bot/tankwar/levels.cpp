#include "client/bot/tankwar/levels.hpp"

#include <algorithm>

#include "client/bot/tankwar/crowd.hpp"
#include "client/bot/tankwar/crowd_levels.hpp"
#include "client/bot/tankwar/ending.hpp"
#include "client/bot/tankwar/opponent_study.hpp"
#include "client/bot/tankwar/planner.hpp"
#include "client/bot/tankwar/safety.hpp"

namespace parlor::tankwar::ai {
namespace {

struct PlayStyle {
  SearchSettings settings;
  int effort_for_a_trap = 0;    // Without a lead, as the map is about to shrink.
  int safe_turns = 0;           // How far ahead a move must be proved safe.
  double slips = 0;             // The share of moves made without a thought for the guns.
  bool minds_the_ring = false;  // It never slips as the map is about to shrink.
  float whim = 0;               // Noise on each move's rating, so that no two games are alike.
};

PlayStyle style_of(Level level) {
  switch (level) {
    case Level::easy:
      return {.settings = {.effort = 0}, .slips = 0.85, .whim = 0.02F};
    case Level::normal:
      return {.settings = {.effort = 20}, .slips = 0.15, .whim = 0.01F};
    case Level::daring:
      return {.settings = {.effort = 150, .boldness = 0.6F},
              .slips = 0.35,
              .minds_the_ring = true,
              .whim = 0.01F};
    case Level::hard:
      break;
  }
  // It dreads falling behind more than a draw, since the proof of safety would forbid the way out.
  return {.settings = {.effort = 600, .dread = 4},
          .effort_for_a_trap = 4000,
          .safe_turns = 8,
          .whim = 0.001F};
}

class TankStrategy : public bot::Strategy<TankWar> {
 public:
  TankStrategy(const PlayStyle& style, const Random& random) : style_(style), random_(random) {}

  Command<Move> decide(const View& view, Seat seat) override {
    const SearchPosition position = SearchPosition::seen_from(seat, view);
    opponent_.observe(position);
    const bool alert = style_.minds_the_ring && shrinks_within(2, position.view);
    const bool slips = !alert && bot::chance(random_, style_.slips);
    return {Verb::move, {slips ? careless_move(position) : considered_move(position)}};
  }

 private:
  Action careless_move(const SearchPosition& position) {
    const std::vector<Action> moves = careless_moves(position.view, 0);
    return moves.empty() ? considered_move(position) : bot::pick(random_, moves);
  }

  Action considered_move(const SearchPosition& position) {
    if (style_.safe_turns > 0) {
      if (const auto solved = ending_.best_move(position, opponent_.habits())) return *solved;
    }
    SearchSettings settings = style_.settings;
    // A tank that dodges well can still be herded onto the ring that is about to go.
    if (position.lead() <= 0 && shrinks_within(7, position.view)) {
      settings.effort = std::max(settings.effort, style_.effort_for_a_trap);
    }
    auto ratings =
        planner_.rate_moves(position, opponent_.last_move(), opponent_.habits(), settings);
    for (float& rating : ratings) {
      rating += style_.whim * static_cast<float>(random_.fraction());
    }
    auto wishes = all_actions;
    std::ranges::sort(wishes, [&](Action a, Action b) { return ratings[a] > ratings[b]; });
    // From behind, safe play only loses slowly.
    if (style_.safe_turns == 0 || position.lead() < 0) return wishes.front();
    return safety_.first_safe(position, wishes, style_.safe_turns);
  }

  PlayStyle style_;
  Random random_;
  OpponentStudy opponent_;
  Planner planner_;
  Safety safety_;
  Ending ending_;
};

}  // namespace
}  // namespace parlor::tankwar::ai

namespace parlor::bot {

StrategyPtr<TankWar> make_strategy(TankWar /*game*/, Level level, const Random& random) {
  namespace ai = tankwar::ai;
  return ai::for_any_table(std::make_unique<ai::TankStrategy>(ai::style_of(level), random),
                           ai::make_crowd_strategy(level, random));
}

}  // namespace parlor::bot
