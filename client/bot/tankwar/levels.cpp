#include "client/bot/tankwar/levels.hpp"

#include <algorithm>

#include "client/bot/tankwar/planner.hpp"
#include "client/bot/tankwar/safety.hpp"

namespace parlor::tankwar::ai {
namespace {

struct Temperament {
  Outlook outlook;
  int safe_turns = 0;  // How far ahead a move must be proved safe.
  double slips = 0;    // The share of moves made without a thought for the guns.
  float whim = 0;      // Noise on each move's rating, so that no two games are alike.
};

Temperament temperament_of(Level level) {
  switch (level) {
    case Level::easy:
      return {.outlook = {.depth = 1}, .slips = 0.75, .whim = 0.02F};
    case Level::normal:
      return {.outlook = {.depth = 2}, .slips = 0.15, .whim = 0.01F};
    case Level::daring:
      return {.outlook = {.depth = 3, .boldness = 0.6F}, .slips = 0.2, .whim = 0.01F};
    case Level::hard:
      break;
  }
  return {.outlook = {.depth = 3}, .safe_turns = 10, .whim = 0.001F};
}

class Commander : public bot::Strategy<TankWar> {
 public:
  Commander(const Temperament& temperament, const Random& random)
      : temperament_(temperament), random_(random) {}

  Command<Move> decide(const View& view, Seat seat) override {
    const Position position = Position::seen_from(seat, view);
    study_opponent(position);
    const bool slips = bot::chance(random_, temperament_.slips);
    return {Verb::move, {slips ? careless_move(position) : considered_move(position)}};
  }

 private:
  void study_opponent(const Position& position) {
    if (before_ && before_->view.turn + 1 == position.view.turn) {
      for (const Action action : all_actions) {
        if (before_->them().pose.after(action) != position.them().pose) continue;
        habits_.learn(*before_, their_last_, action);
        their_last_ = action;
      }
    }
    before_ = position;
  }

  // Even a careless driver sees the edge of the map and the other tank.
  Action careless_move(const Position& position) {
    std::vector<Action> moves = moves_on_map(position);
    std::erase_if(moves, [&](Action action) {
      return distance(position.us().pose.after(action), position.them().pose) == 1;
    });
    return moves.empty() ? considered_move(position) : bot::pick(random_, moves);
  }

  Action considered_move(const Position& position) {
    auto ratings = planner_.rate_moves(position, their_last_, habits_, temperament_.outlook);
    for (float& rating : ratings) {
      rating += temperament_.whim * static_cast<float>(random_.fraction());
    }
    auto wishes = all_actions;
    std::ranges::sort(wishes, [&](Action a, Action b) { return ratings[a] > ratings[b]; });
    // From behind, safe play only loses slowly.
    if (temperament_.safe_turns == 0 || position.lead() < 0) return wishes.front();
    return safety_.first_safe(position, wishes, temperament_.safe_turns);
  }

  Temperament temperament_;
  Random random_;
  Habits habits_;
  Planner planner_;
  Safety safety_;
  std::optional<Position> before_;
  Action their_last_ = Action::forward;
};

}  // namespace
}  // namespace parlor::tankwar::ai

namespace parlor::bot {

StrategyPtr<TankWar> make_strategy(TankWar /*game*/, Level level, const Random& random) {
  return std::make_unique<tankwar::ai::Commander>(tankwar::ai::temperament_of(level), random);
}

}  // namespace parlor::bot
