#include "games/zapper/rules.hpp"
#include "tests/support/catch.hpp"

namespace parlor::zapper {
namespace {

constexpr Point on_first{120, 120};
constexpr Point on_second{320, 320};
constexpr Point on_grass{5, 5};

struct Round {
  explicit Round(int players, int shots = 4, std::vector<Bug> bugs = {{100, 100}, {300, 300}})
      : state{{0, 0, std::move(bugs), std::vector(players, Player{.shots_left = shots}), {}}} {}

  void shoot(Point at) {
    Zapper::play(state, state.view.current, {Verb::move, at}, random, events);
  }
  void quit(Seat seat) { Zapper::play(state, seat, {Verb::quit}, random, events); }

  State state;
  Random random{1};
  Events events;
};

TEST_CASE("A round has 5 to 20 bugs on the grass, and twice as many shots") {
  Random random(3);
  CHECK_THROWS_AS(Zapper::set_up({4}, 1, random), Refusal);
  CHECK_THROWS_AS(Zapper::set_up({21}, 1, random), Refusal);
  Range xs{999, 0};
  Range ys{999, 0};
  for (int round = 0; round < 800; ++round) {
    const int bugs = 5 + round % 16;
    const View view = Zapper::set_up({bugs}, 2, random);
    REQUIRE(std::ssize(view.bugs) == bugs);
    REQUIRE(view.players == std::vector(2, Player{.shots_left = 2 * bugs}));
    for (const Bug& bug : view.bugs) {
      xs = {std::min(xs.min, bug.x), std::max(xs.max, bug.x)};
      ys = {std::min(ys.min, bug.y), std::max(ys.max, bug.y)};
    }
  }
  CHECK(xs == Range{0, 576});
  CHECK(ys == Range{40, 376});
}

TEST_CASE("A shot zaps strictly inside a bug, and always leaves a mark") {
  const auto [x, y, score] = GENERATE(table<int, int, int>({
      {101, 101, 1},
      {163, 163, 1},
      {100, 120, 0},
      {164, 120, 0},
      {120, 100, 0},
      {120, 164, 0},
  }));
  Round round(1);
  round.shoot({x, y});
  CHECK(round.state.view.players[0] == Player{score, 3});
  CHECK(round.state.view.marks == std::vector<Mark>{{{x, y}, 0, score}});
  CHECK(Zapper::duration(round.events.at(0)) == Millis(score == 1 ? 1000 : 300));
}

TEST_CASE("Overlapping bugs score a point each, and only once") {
  Round round(1, 4, {{100, 100}, {110, 110}, {300, 300}});
  round.shoot(on_first);
  round.shoot(on_first);
  CHECK(round.state.view.players[0] == Player{2, 2});
  CHECK(round.state.view.bugs == std::vector<Bug>{{300, 300}});
}

TEST_CASE("A shot must be on the field") {
  const auto [x, y, refused] = GENERATE(table<int, int, bool>({{0, 0, false},
                                                               {639, 479, false},
                                                               {-1, 9, true},
                                                               {9, -1, true},
                                                               {640, 9, true},
                                                               {9, 480, true}}));
  CHECK(refusal<Zapper>(Round(1).state, 0, {Verb::move, {x, y}}).has_value() == refused);
}

TEST_CASE("How a round ends") {
  const auto [players, shots, result] = GENERATE(table<int, std::vector<Point>, Result>({
      {1, {on_first, on_second}, {Seats::only(0), "cleared"}},  // By the last shot.
      {1, {on_first, on_grass}, {{}, "out_of_shots"}},
      {2, {on_first, on_second}, {{}, "cleared"}},
      {2, {on_first, on_grass, on_second}, {Seats::only(0), "cleared"}},
      {2, {on_grass, on_first, on_grass, on_grass}, {Seats::only(1), "out_of_shots"}},
      {2, {on_grass, on_grass, on_grass, on_grass}, {{}, "out_of_shots"}},
      {3, {on_grass, on_first, on_second}, {{}, "cleared"}},
  }));
  Round round(players, 2);
  for (const Point shot : shots) {
    REQUIRE_FALSE(round.state.result);
    round.shoot(shot);
  }
  CHECK(round.state.result == result);
}

TEST_CASE("Players shoot in turn, and a missed deadline spends a shot") {
  Round round(2);
  CHECK(refusal<Zapper>(round.state, 1, {Verb::move, on_first}));
  Zapper::time_out(round.state, round.events);
  CHECK(round.state.view.players == std::vector<Player>{{0, 3}, {0, 4}});
  CHECK(Zapper::waiting(round.state) == Seats::only(1));
}

TEST_CASE("One who leaves cannot win, and the others finish the field") {
  Round round(2, 2);
  round.shoot(on_first);
  round.quit(0);
  round.shoot(on_grass);
  CHECK(Zapper::waiting(round.state) == Seats::only(1));
  round.shoot(on_grass);
  CHECK(round.state.result == Result{Seats::only(1), "out_of_shots"});

  Round solo(1);
  solo.quit(0);
  CHECK(solo.state.result == Result{{}, "forfeit"});
}

}  // namespace
}  // namespace parlor::zapper
