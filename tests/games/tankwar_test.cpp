#include "games/tankwar/rules.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar {
namespace {

constexpr auto north = Direction::up;
constexpr auto east = Direction::right;
constexpr auto south = Direction::down;
constexpr auto west = Direction::left;
constexpr Actions both_forward{Action::forward, Action::forward};
constexpr Pose far_away{15, 15, west};
constexpr int quiet_turn = 2;  // Nothing fires or shrinks.

// The position in which `turn` is about to be played.
View before(int turn, Tank a, Tank b, std::vector<Bullet> bullets = {}) {
  const int rings = std::min((turn - 1) / 16, 10);
  return {turn - 1, {rings, 19 - rings}, {a, b}, std::move(bullets)};
}

std::array<int, 2> lives(const View& view) { return {view.tanks[0].life, view.tanks[1].life}; }

TEST_CASE("Tanks start in opposite corners with 5 life") {
  Random random(1);
  const View view = TankWar::set_up({}, 2, random);
  CHECK(view == View{0, {0, 19}, {Tank{{0, 0, east}, 5}, Tank{{19, 19, west}, 5}}, {}});
  CHECK_FALSE(TankWar::made_up({.life = 9}));
  CHECK(TankWar::made_up({.tanks = std::vector{Pose{1, 0, east}, far_away}}));
}

TEST_CASE("Starts must be distinct cells on the map, and life within its range") {
  const Options options =
      GENERATE(Options{.life = 0}, Options{.life = 1'000'001},
               Options{.tanks = std::vector{Pose{3, 3, east}, Pose{3, 3, west}}},
               Options{.tanks = std::vector{Pose{-1, 3, east}, far_away}},
               Options{.tanks = std::vector{far_away, Pose{3, 20, east}}});
  Random random(1);
  CHECK_THROWS_AS(TankWar::set_up(options, 2, random), Refusal);
}

TEST_CASE("A tank turns as its driver sees it, then advances") {
  const auto [dir, action, after] = GENERATE(table<Direction, Action, Pose>({
      {east, Action::forward, {6, 5, east}},
      {east, Action::left, {5, 4, north}},
      {east, Action::right, {5, 6, south}},
      {north, Action::forward, {5, 4, north}},
      {north, Action::left, {4, 5, west}},
      {north, Action::right, {6, 5, east}},
      {west, Action::forward, {4, 5, west}},
      {west, Action::left, {5, 6, south}},
      {west, Action::right, {5, 4, north}},
      {south, Action::forward, {5, 6, south}},
      {south, Action::left, {6, 5, east}},
      {south, Action::right, {4, 5, west}},
  }));
  View view = before(quiet_turn, {{5, 5, dir}, 5}, {far_away, 5});
  resolve(view, {action, Action::forward});
  CHECK(view.tanks[0].pose == after);
}

TEST_CASE("A new shot covers the cells 2, 3 and 4 ahead") {
  const auto [ahead, life] = GENERATE(table<int, int>({{1, 5}, {2, 3}, {3, 3}, {4, 3}, {5, 5}}));
  CAPTURE(ahead);
  View view = before(1, {{4, 5, east}, 5}, {{5 + ahead, 4, south}, 5});
  resolve(view, both_forward);
  CHECK(lives(view) == std::array{5, life});
  CHECK(std::ranges::count(view.bullets, 0, &Bullet::owner) == (life == 5 ? 1 : 0));
}

TEST_CASE("A flying bullet hits on its own cell and the next two") {
  const auto [x, life] = GENERATE(table<int, int>({{7, 5}, {8, 3}, {9, 3}, {10, 3}, {11, 5}}));
  CAPTURE(x);
  View view = before(quiet_turn, {far_away, 5}, {{x, 4, south}, 5}, {{{8, 5, east}, 0}});
  resolve(view, both_forward);
  CHECK(view.tanks[1].life == life);
  CHECK(view.bullets ==
        (life == 5 ? std::vector<Bullet>{{{10, 5, east}, 0}} : std::vector<Bullet>{}));
}

TEST_CASE("A bullet stops at the first tank, whoever fired it") {
  View view = before(quiet_turn, {{9, 4, south}, 5}, {{10, 4, south}, 5}, {{{8, 5, east}, 0}});
  resolve(view, both_forward);
  CHECK(lives(view) == std::array{3, 5});
}

TEST_CASE("Bullets pass through each other") {
  View view =
      before(quiet_turn, {{1, 1, east}, 5}, {far_away, 5}, {{{8, 5, east}, 0}, {{10, 5, west}, 1}});
  resolve(view, both_forward);
  CHECK(view.bullets == std::vector<Bullet>{{{10, 5, east}, 0}, {{8, 5, west}, 1}});
}

TEST_CASE("Tanks fire on turns 1, 4, 7 and so on") {
  const auto [turn, bullets] =
      GENERATE(table<int, std::size_t>({{1, 2}, {2, 0}, {3, 0}, {4, 2}, {6, 0}, {7, 2}}));
  View view = before(turn, {{5, 5, east}, 5}, {far_away, 5});
  resolve(view, both_forward);
  CHECK(view.bullets.size() == bullets);
}

TEST_CASE("A bullet off the map flies on only while it could hit a tank") {
  const auto [tank, kept] = GENERATE(table<Pose, bool>({{{30, 5, east}, true},
                                                        {{30, 9, east}, true},
                                                        {{24, 15, east}, false},
                                                        {{5, 9, east}, false}}));
  View view = before(quiet_turn, {tank, 9}, {far_away, 9}, {{{19, 5, east}, 1}});
  resolve(view, both_forward);
  CHECK(view.bullets.size() == (kept ? 1U : 0U));
}

TEST_CASE("can_reach agrees with trying every turn") {
  for (int x = -6; x <= 20; ++x) {
    for (int y = -14; y <= 14; ++y) {
      bool met = false;
      for (int turn = 1; turn < 40; ++turn) {
        for (int at = 2 * turn - 2; at <= 2 * turn; ++at) {
          met = met || std::abs(at - x) + std::abs(y) <= turn;
        }
      }
      REQUIRE(can_reach({0, 0, east}, {{x, y, north}, 1}) == met);
      REQUIRE(can_reach({0, 0, north}, {{y, -x, north}, 1}) == met);
    }
  }
}

TEST_CASE("A crash ends the game at once, and more life wins") {
  const auto [a, b, winners] = GENERATE(
      table<int, int, Seats>({{5, 5, {}}, {2, 1, Seats::only(0)}, {1, 2, Seats::only(1)}}));
  View view = before(16, {{4, 0, east}, a}, {{6, 0, west}, b}, {{{5, 1, north}, 0}});
  CHECK(resolve(view, both_forward) == Result{winners, "crash"});
  CHECK(lives(view) == std::array{a, b});
  CHECK(view.bounds == Range{0, 19});
}

TEST_CASE("Tanks that swap cells pass each other") {
  View view = before(quiet_turn, {{4, 5, east}, 5}, {{5, 5, west}, 5});
  CHECK_FALSE(resolve(view, both_forward));
  CHECK(view.tanks == std::vector{Tank{{5, 5, east}, 5}, Tank{{4, 5, west}, 5}});
}

TEST_CASE("No life left loses, and both at once draw") {
  const auto [a, b, winners] = GENERATE(table<int, int, Seats>(
      {{2, 2, {}}, {1, 2, {}}, {3, 2, Seats::only(0)}, {1, 3, Seats::only(1)}}));
  View view = before(1, {{4, 5, east}, a}, {{9, 5, west}, b});
  CHECK(resolve(view, both_forward) == Result{winners, "destroyed"});
}

TEST_CASE("The map shrinks every 16 turns, before it hurts those outside") {
  const auto [turn, y, bounds, life] = GENERATE(table<int, int, Range, int>({
      {15, 0, {0, 19}, 5},
      {15, -1, {0, 19}, 4},
      {16, 0, {1, 18}, 4},
      {16, 1, {1, 18}, 5},
      {17, 1, {1, 18}, 5},
      {32, 1, {2, 17}, 4},
      {159, 9, {9, 10}, 5},
      {160, 9, {10, 9}, 4},
      {160, 10, {10, 9}, 4},
      {176, 9, {10, 9}, 4},
  }));
  CAPTURE(turn, y);
  View view = before(turn, {{8, y, east}, 5}, {far_away, 5});
  resolve(view, both_forward);
  CHECK(view.bounds == bounds);
  CHECK(view.tanks[0].life == life);
}

TEST_CASE("A move is secret and final until both are in") {
  Random random(1);
  State state{TankWar::set_up({}, 2, random)};
  const View start = state.view;
  Events events;
  TankWar::play(state, 0, {Verb::move, {Action::right}}, random, events);
  CHECK(events.empty());
  CHECK(state.view == start);
  CHECK(refusal<TankWar>(state, 0, {Verb::move, {Action::left}}));
  CHECK(refusal<TankWar>(state, 1, {Verb::roll}));
  CHECK(refusal<TankWar>(state, 1, {Verb::undo}));

  SECTION("a missed deadline plays forward") {
    TankWar::time_out(state, events);
    CHECK(std::get<Timeout>(events.at(0)).seat == 1);
    CHECK(state.view.tanks[0].pose == Pose{0, 1, south});
    CHECK(state.view.tanks[1].pose == Pose{18, 19, west});
    CHECK(TankWar::waiting(state).size() == 2);
  }
  SECTION("quitting forfeits") {
    TankWar::play(state, 0, {Verb::quit}, random, events);
    CHECK(state.result == Result{Seats::only(1), "forfeit"});
  }
}

}  // namespace
}  // namespace parlor::tankwar
