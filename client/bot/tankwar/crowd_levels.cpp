#include "client/bot/tankwar/crowd_levels.hpp"

#include <algorithm>

#include "client/bot/tankwar/crowd.hpp"
#include "client/bot/tankwar/crowd_hunter.hpp"
#include "client/bot/tankwar/crowd_planner.hpp"

namespace parlor::tankwar::ai {
namespace {

struct CrowdStyle {
  CrowdSettings settings;
  float hunger = 0;             // The weight of the hunt, against that of the encounters.
  double slips = 0;             // The share of moves made without a thought for the guns.
  bool minds_the_ring = false;  // It never slips as the map is about to shrink.
  float whim = 0;               // Noise on each move's rating, so that no two games are alike.
};

CrowdStyle crowd_style_of(Level level) {
  switch (level) {
    case Level::easy:
      return {.settings = {.turns = 1}, .slips = 0.85, .whim = 0.02F};
    case Level::normal:
      return {.settings = {.turns = 2, .boldness = 0.3F}, .slips = 0.15, .whim = 0.01F};
    case Level::daring:
      return {.settings = {.turns = 2, .boldness = 1.5F},
              .slips = 0.35,
              .minds_the_ring = true,
              .whim = 0.01F};
    case Level::hard:
      break;
  }
  return {.settings = {.turns = 3, .boldness = 0.1F, .dread = 3, .rash_odds = 0.01F},
          .hunger = 4,
          .whim = 0.001F};
}

class CrowdStrategy : public bot::Strategy<TankWar> {
 public:
  CrowdStrategy(const CrowdStyle& style, const Random& random)
      : style_(style), random_(random), planner_(style.settings) {}

  Command<Move> decide(const View& view, Seat seat) override {
    const bool alert = style_.minds_the_ring && shrinks_within(2, view);
    if (!alert && bot::chance(random_, style_.slips)) {
      const std::vector<Action> moves = careless_moves(view, seat);
      if (!moves.empty()) return {Verb::move, {bot::pick(random_, moves)}};
    }
    PerAction<float> ratings = planner_.rate_moves(view, seat);
    if (style_.hunger > 0) {
      const PerAction<float> hunt = hunter_.rate_moves(view, seat);
      for (const Action action : all_actions) ratings[action] += style_.hunger * hunt[action];
    }
    for (float& rating : ratings) rating += style_.whim * static_cast<float>(random_.fraction());
    return {Verb::move,
            {std::ranges::max(all_actions, {}, [&](Action one) { return ratings[one]; })}};
  }

 private:
  CrowdStyle style_;
  Random random_;
  CrowdPlanner planner_;
  CrowdHunter hunter_;
};

}  // namespace

bot::StrategyPtr<TankWar> make_crowd_strategy(Level level, const Random& random) {
  return std::make_unique<CrowdStrategy>(crowd_style_of(level), random);
}

}  // namespace parlor::tankwar::ai
