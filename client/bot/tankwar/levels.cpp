#include "client/bot/tankwar/levels.hpp"

#include <algorithm>

#include "client/bot/tankwar/crowd.hpp"
#include "client/bot/tankwar/crowd_planner.hpp"
#include "client/bot/tankwar/ending.hpp"
#include "client/bot/tankwar/hunter.hpp"
#include "client/bot/tankwar/opponent_study.hpp"
#include "client/bot/tankwar/planner.hpp"
#include "client/bot/tankwar/safety.hpp"

namespace parlor::tankwar::ai {
namespace {

struct PlayStyle {
  SearchSettings duel;
  CrowdSettings crowd;
  bool is_expert = false;       // It hunts by the chart, and proves a duel's moves safe.
  double slips = 0;             // The share of moves made without a thought for the guns.
  bool minds_the_ring = false;  // It never slips as the map is about to shrink.
  float whim = 0;               // Noise on each move's rating, so that no two games are alike.
};

PlayStyle style_of(Level level) {
  switch (level) {
    case Level::easy:
      return {.duel = {.effort = 0}, .crowd = {.turns = 1}, .slips = 0.85, .whim = 0.02F};
    case Level::normal:
      return {.duel = {.effort = 20},
              .crowd = {.turns = 2, .boldness = 0.3F},
              .slips = 0.15,
              .whim = 0.01F};
    case Level::daring:
      return {.duel = {.effort = 150, .boldness = 0.6F},
              .crowd = {.turns = 2, .boldness = 1.5F},
              .slips = 0.35,
              .minds_the_ring = true,
              .whim = 0.01F};
    case Level::hard:
      break;
  }
  // It trades no hits, and dreads falling behind more than a draw, since the proof of safety would
  // forbid the way out.
  return {.duel = {.effort = 600, .boldness = -0.1F, .dread = 4},
          .crowd = {.turns = 3, .dread = 10, .rash_odds = 0.05F},
          .is_expert = true,
          .whim = 0.00003F};
}

// What first blood is worth in a crowd, in life.
constexpr float hunger = 20;
constexpr int safe_turns = 8;

class TankStrategy : public bot::Strategy<TankWar> {
 public:
  TankStrategy(const PlayStyle& style, const Random& random)
      : style_(style), random_(random), crowd_planner_(style.crowd) {}

  void prepare(const View& start, Seat seat) override {
    if (style_.is_expert) hunter_.emplace(start, seat);
  }

  Command<Move> decide(const View& view, Seat seat) override {
    if (!hunter_) prepare(view, seat);
    const bool is_duel = view.tanks.size() == 2;
    if (is_duel) opponent_.observe(SearchPosition::seen_from(seat, view));
    const bool alert = style_.minds_the_ring && shrinks_within(2, view);
    if (!alert && bot::chance(random_, style_.slips)) {
      const std::vector<Action> moves = careless_moves(view, seat);
      if (!moves.empty()) return {Verb::move, {bot::pick(random_, moves)}};
    }
    return {Verb::move,
            {is_duel ? duel_move(SearchPosition::seen_from(seat, view)) : crowd_move(view, seat)}};
  }

 private:
  Action duel_move(const SearchPosition& position) {
    if (!style_.is_expert) return best_first(plan(position)).front();
    if (const auto solved = ending_.best_move(position, opponent_.habits())) return *solved;
    // From behind, safe play only loses slowly.
    if (position.lead() < 0) return best_first(plan(position)).front();
    const auto charted = position.lead() == 0 ? hunt(position.view) : std::nullopt;
    return safety_.first_safe(position, best_first(charted ? *charted : plan(position)),
                              safe_turns);
  }

  std::optional<PerAction<float>> hunt(const View& pair) {
    return hunter_ ? hunter_->rate_moves(pair) : std::nullopt;
  }

  PerAction<float> plan(const SearchPosition& position) {
    return planner_.rate_moves(position, opponent_.last_move(), opponent_.habits(), style_.duel);
  }

  // The tank with most life outlasts the rest, so it hunts all those that it does not lead yet.
  Action crowd_move(const View& view, Seat seat) {
    PerAction<float> ratings = crowd_planner_.rate_moves(view, seat);
    for (const Seat rival : rivals_of(view, seat)) {
      if (view.tanks[rival].life < view.tanks[seat].life) continue;
      const auto prospects = hunt(pair_view(view, seat, rival));
      if (!prospects) continue;
      for (const Action action : all_actions) ratings[action] += hunger * (*prospects)[action];
    }
    return best_first(ratings).front();
  }

  std::array<Action, 3> best_first(PerAction<float> ratings) {
    for (float& rating : ratings) rating += style_.whim * static_cast<float>(random_.fraction());
    auto moves = all_actions;
    std::ranges::sort(moves, [&](Action a, Action b) { return ratings[a] > ratings[b]; });
    return moves;
  }

  PlayStyle style_;
  Random random_;
  OpponentStudy opponent_;
  Planner planner_;
  CrowdPlanner crowd_planner_;
  std::optional<Hunter> hunter_;
  Safety safety_;
  Ending ending_;
};

}  // namespace
}  // namespace parlor::tankwar::ai

namespace parlor::bot {

StrategyPtr<TankWar> make_strategy(TankWar /*game*/, Level level, const Random& random) {
  namespace ai = tankwar::ai;
  return ai::for_any_table(std::make_unique<ai::TankStrategy>(ai::style_of(level), random));
}

}  // namespace parlor::bot
