#include <algorithm>

#include "client/bot/tankwar/baselines.hpp"
#include "client/bot/tankwar/crowd.hpp"
#include "client/bot/tankwar/crowd_planner.hpp"
#include "client/bot/tankwar/levels.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar {
namespace {

using bot::Baseline;
using Driver = std::variant<Level, Baseline>;

bot::StrategyPtr<TankWar> strategy_of(Driver driver, const Random& random) {
  return std::visit(
      Overloaded{[&](Level level) { return bot::make_strategy(TankWar{}, level, random); },
                 [&](Baseline baseline) { return bot::make_baseline(baseline, random); }},
      driver);
}

// How many seeded games `driver` wins among `others`, from each seat in turn.
int wins_among(Driver driver, Driver others, int seats, int games, const Options& options = {}) {
  int wins = 0;
  for (int game = 0; game < games; ++game) {
    Random random(game);
    View view = TankWar::set_up(options, seats, random);
    const Seat ours = game % seats;
    std::vector<bot::StrategyPtr<TankWar>> bots(seats);
    for (Seat seat = 0; seat < seats; ++seat) {
      bots[seat] = strategy_of(seat == ours ? driver : others, Random(random.bits()));
    }
    std::optional<Result> result;
    while (!result) {
      Actions actions{};
      for (const Seat seat : in_play(view))
        actions[seat] = bots[seat]->decide(view, seat).move.action;
      result = resolve(view, actions);
    }
    wins += result->winners.contains(ours) ? 1 : 0;
  }
  return wins;
}

// Nobody fires on the coming turn.
View crowd_of(std::vector<Tank> tanks) {
  return {.turn = 1, .tanks = std::move(tanks), .bullets = {}};
}

constexpr Tank bystander{{17, 17, Direction::left}, 5};

}  // namespace

TEST_CASE("Every careful bot wins more than its share of a crowd in Blitz") {
  const Driver driver = GENERATE(Driver(Level::normal), Level::daring, Baseline::dodger);
  CHECK(wins_among(driver, Baseline::wanderer, 5, 20, {.shrink_every = blitz_shrink_every}) > 4);
}

TEST_CASE("Hard beats a crowd of wanderers of any size") {
  const int seats = GENERATE(range(3, 9));
  CHECK(wins_among(Level::hard, Baseline::wanderer, seats, 2, {.shrink_every = 8}) >= 1);
}

TEST_CASE("Easy can win among wanderers, and can lose") {
  const int wins = wins_among(Level::easy, Baseline::wanderer, 4, 40);
  CHECK(wins > 4);
  CHECK(wins < 36);
}

TEST_CASE("A tank in a crowd finds the one move that neither of two guns covers") {
  // The first gun covers the cell to the third tank's left, and the second the cell ahead of it.
  View view = crowd_of({{{4, 9, Direction::right}, 5},
                        {{9, 6, Direction::down}, 5},
                        {{8, 10, Direction::right}, 5}});
  view.turn = 0;
  const Driver driver = GENERATE(Driver(Level::hard), Baseline::dodger);
  for (int seed = 0; seed < 5; ++seed) {
    CHECK(strategy_of(driver, Random(seed))->decide(view, 2).move.action == Action::right);
  }
}

TEST_CASE("A tank in a crowd rams a weaker one, and shuns an equal") {
  const auto rates_ramming_best = [](int their_life) {
    const View view = crowd_of(
        {{{8, 9, Direction::right}, 5}, {{10, 9, Direction::left}, their_life}, bystander});
    const auto ratings = ai::CrowdPlanner({.turns = 1, .boldness = 1}).rate_moves(view, 0);
    return ratings[Action::forward] == std::ranges::max(ratings);
  };
  CHECK(rates_ramming_best(4));
  CHECK_FALSE(rates_ramming_best(5));
}

TEST_CASE("Hard wins most games among dodgers") {
  CHECK(wins_among(Level::hard, Baseline::dodger, GENERATE(4, 8), 12) >= 8);
}

TEST_CASE("The last two of a crowd play as they would in a duel") {
  const Driver driver =
      GENERATE(Driver(Level::easy), Level::daring, Level::hard, Baseline::dodger, Baseline::seer);
  const Tank wreck{{9, 9, Direction::up}, 0, 1};
  View crowd = crowd_of({wreck, {{4, 9, Direction::right}, 5}, wreck, bystander});
  const auto in_crowd = strategy_of(driver, Random(1));
  const auto in_duel = strategy_of(driver, Random(1));
  for (int turn = 0; turn < 5; ++turn) {
    const Action action = in_crowd->decide(crowd, 3).move.action;
    REQUIRE(action == in_duel->decide(ai::pair_view(crowd, 3, 1), 0).move.action);
    resolve(crowd, {Action::forward, Action::forward, Action::forward, action});
  }
}

TEST_CASE("A bot that is destroyed, or alone, still answers if it is asked") {
  const Driver driver = GENERATE(Driver(Level::easy), Level::hard, Baseline::dodger);
  const Tank wreck{{9, 9, Direction::up}, 0, 1};
  const View view = crowd_of({wreck, bystander, wreck});
  CHECK(strategy_of(driver, Random(1))->decide(view, GENERATE(0, 1)).verb == Verb::move);
}

TEST_CASE("A bot expects the map to shrink when the table's rules say") {
  View view = crowd_of({bystander, bystander});
  view.turn = 4;
  CHECK_FALSE(ai::shrinks_within(2, view));
  view.shrink_every = blitz_shrink_every;
  CHECK(ai::shrinks_within(2, view));
  view.turn = 64;  // The last ring went on turn 60.
  CHECK_FALSE(ai::shrinks_within(2, view));
}

}  // namespace parlor::tankwar
