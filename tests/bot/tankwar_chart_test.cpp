#include <algorithm>
#include <cmath>

#include "client/bot/tankwar/baselines.hpp"
#include "client/bot/tankwar/chart.hpp"
#include "tests/bot/duel.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar {
namespace {

constexpr int quick_shrink = shrink_every_range.min;

const ai::Chart& chart_for(const View& view) {
  const bool same_colour = ai::on_same_colour(view.tanks[0].pose, view.tanks[1].pose);
  return ai::Chart::find({quick_shrink, same_colour, {}}).get();
}

View two_tanks_at(int turn, Pose us, Pose them) {
  const int rings = turn / quick_shrink;
  return {.turn = turn,
          .bounds = {rings, starting_map.max - rings},
          .tanks = {{us, 5}, {them, 5}},
          .bullets = {},
          .shrink_every = quick_shrink};
}

}  // namespace

TEST_CASE("A chart finds the shot that leaves a dodger no way out") {
  // Their only move on the map is to (13, 7), three cells down our gun once we have turned.
  const View view = two_tanks_at(24, {9, 7, Direction::up}, {13, 6, Direction::right});
  const auto prospects = chart_for(view).advise(view).value_or(ai::Advice{}).prospects;
  CHECK(std::ranges::max(prospects) == 1);
  View next = view;
  resolve(next, {Action::right, Action::right});
  CHECK(next.tanks[1].life == 3);
}

// The chart has its own model of the guns and the ring, which this holds to the rules.
TEST_CASE("What a chart promises against a dodger is what the rules give") {
  constexpr int games = 1500;
  constexpr int turn = 5 * quick_shrink + 1;
  const int across = GENERATE(11, 12);  // Either colour.
  const View start = two_tanks_at(turn, {8, 8, Direction::right}, {across, 7, Direction::up});
  const ai::Chart& chart = chart_for(start);
  const auto dodger = bot::make_baseline(bot::Baseline::dodger, Random(1));
  double total = 0;
  for (int game = 0; game < games; ++game) {
    ai::SearchPosition now{start};
    while (now.fate == ai::Fate::open && now.us().life + now.them().life == 10) {
      const auto advice = chart.advise(now.view);
      if (!advice) break;
      now.play(
          std::ranges::max(all_actions, {}, [&](Action one) { return advice->prospects[one]; }),
          dodger->decide(now.view, 1).move.action, now);
    }
    if (now.view.turn < quick_shrink * map_size / 2) total += std::clamp(now.lead(), -1, 1);
  }
  const float promised = std::ranges::max(chart.advise(start).value_or(ai::Advice{}).prospects);
  CHECK(promised > 0.3);
  CHECK(std::abs(total / games - promised) < 0.04);
}

TEST_CASE("A chart says nothing of what it does not cover") {
  const Pose middle{9, 9, Direction::up};
  const Pose near_it{10, 10, Direction::up};
  View view = two_tanks_at(12, middle, near_it);
  const ai::Chart& chart = chart_for(view);
  REQUIRE(chart.advise(view));
  SECTION("a turn") { view.turn = GENERATE(-5, 0, 39, 1'000'000); }
  SECTION("a tank off the map") { view.tanks[GENERATE(0, 1)].pose.x = GENERATE(2, 17, -4'000'000); }
  CHECK_FALSE(chart.advise(view));
}

TEST_CASE("Hard often beats a tree search, and never loses to one") {
  const auto score = test::duel<TankWar>("hard", "mcts", 30);
  CHECK(score.won >= 10);
  CHECK(score.lost == 0);
}

}  // namespace parlor::tankwar
