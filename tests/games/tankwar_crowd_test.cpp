// Tank War for three and more, through the engine, so that the places are checked too.
#include <set>

#include "engine/engine.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar::crowd {
namespace {

using enum Direction;

// Turn 2 is about to be played, on which nothing fires or shrinks.
Engine game_of(std::vector<Tank> tanks, std::vector<Bullet> bullets = {}) {
  return {View{1, starting_map, std::move(tanks), std::move(bullets)}, Random(1)};
}

View view_of(const Engine& game) { return std::get<View>(game.view()); }
bool quit(Engine& game, Seat seat) { return game.apply({Step::Kind::quit, seat}); }
void all_forward(Engine& game) {
  for (const Seat seat : game.waiting()) game.apply({Step::Kind::move, seat, Move{}});
}

// They meet on 5,5.
std::vector<Tank> converging(std::array<int, 3> life) {
  return {{{4, 5, right}, life[0]}, {{6, 5, left}, life[1]}, {{5, 4, down}, life[2]}};
}
const Tank bystander{{15, 15, left}, 5};
const Tank other_bystander{{15, 10, left}, 5};

TEST_CASE("Of three on one cell, only one with the most life drives on") {
  const auto [life, places] = GENERATE(table<std::array<int, 3>, std::vector<int>>({
      {{5, 3, 1}, {1, 2, 2}},
      {{3, 3, 4}, {2, 2, 1}},
      {{5, 5, 1}, {1, 1, 1}},
      {{1, 5, 5}, {1, 1, 1}},
  }));
  Engine game = game_of(converging(life));
  all_forward(game);
  REQUIRE(game.result());
  CHECK(game.result()->reason == "crash");
  CHECK(game.result()->places == places);
  CHECK(game.result()->winners.empty() == (places == std::vector{1, 1, 1}));
}

TEST_CASE("The survivor of a crash is unharmed, and the wrecks leave the map") {
  auto tanks = converging({5, 3, 1});
  tanks.push_back(bystander);
  Engine game = game_of(tanks, {{{6, 9, up}, 3}});
  all_forward(game);
  CHECK_FALSE(game.result());
  CHECK(view_of(game).tanks[0] == Tank{{5, 5, right}, 5});
  CHECK(view_of(game).tanks[1] == Tank{{5, 5, left}, 3, 2, 0});
  CHECK(game.waiting().bits() == 0b1001);
  all_forward(game);
  CHECK(view_of(game).tanks[1].pose == Pose{5, 5, left});
}

TEST_CASE("The last two falling together share first place, and nobody wins") {
  Engine game = game_of({{{0, 3, left}, 2}, {{0, 9, left}, 1}, {{0, 15, left}, 2}});
  all_forward(game);
  CHECK(game.out() == Seats::only(1));
  all_forward(game);
  REQUIRE(game.result());
  CHECK(game.result()->winners.empty());
  CHECK(game.result()->places == std::vector{1, 3, 1});
}

TEST_CASE("A destroyed tank's bullet flies on, and can decide the game") {
  Engine game = game_of({{{0, 3, left}, 1}, {{10, 8, left}, 2}, bystander}, {{{4, 8, right}, 0}});
  all_forward(game);
  all_forward(game);
  REQUIRE(game.result());
  CHECK(game.result()->places == std::vector{3, 2, 1});
  CHECK(view_of(game).tanks[1].by == 0);
}

TEST_CASE("A tank with no life stops bullets until the end of the turn") {
  Engine game = game_of({{{5, 4, down}, 2}, {{6, 4, down}, 5}, bystander},
                        {{{4, 5, right}, 2}, {{4, 5, right}, 2}});
  all_forward(game);
  CHECK(view_of(game).tanks[0].life == -2);
  CHECK(view_of(game).tanks[1].life == 5);
}

TEST_CASE("A quit is a move: it stays secret, and the tank goes before the others move") {
  Engine game = game_of({{{4, 5, right}, 1}, {{6, 5, left}, 5}, bystander});
  CHECK_FALSE(quit(game, 1));
  CHECK(game.waiting().bits() == 0b101);
  all_forward(game);
  CHECK(game.out() == Seats::only(1));
  CHECK(view_of(game).tanks[1].pose == Pose{6, 5, left});
}

TEST_CASE("A quit that leaves one player ends the game at once, the earliest to quit lowest") {
  Engine game = game_of(converging({5, 5, 5}));
  quit(game, 2);
  CHECK(quit(game, 0));
  REQUIRE(game.result());
  CHECK(game.result()->reason == "forfeit");
  CHECK(game.result()->places == std::vector{2, 1, 3});
}

TEST_CASE("A destroyed player leaves at no further cost") {
  Engine game = game_of({{{0, 3, left}, 2}, {{0, 9, left}, 1}, bystander, other_bystander});
  all_forward(game);
  all_forward(game);
  CHECK_FALSE(quit(game, 0));
  quit(game, 3);
  REQUIRE(game.result());
  CHECK(game.result()->places == std::vector{2, 3, 1, 4});
}

TEST_CASE(
    "A crowd's starts are dealt at random, and no tank has fewer to crash with than another") {
  const int players = GENERATE(range(3, 9));
  std::set<std::pair<int, int>> first_seats;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random(seed);
    const View view = TankWar::set_up({}, players, random);
    const auto on_black = std::ranges::count_if(
        view.tanks, [](const Tank& tank) { return (tank.pose.x + tank.pose.y) % 2 == 1; });
    CHECK((on_black == 0 || on_black == players || 2 * on_black == players));
    first_seats.emplace(view.tanks[0].pose.x, view.tanks[0].pose.y);
  }
  CHECK(std::ssize(first_seats) == players);
}

TEST_CASE("Blitz loses a ring every six turns, until none is left") {
  Random random(1);
  View view = TankWar::set_up({.life = 1000, .shrink_every = blitz_shrink_every}, 2, random);
  for (int turn = 1; turn <= 70; ++turn) {
    resolve(view, {Action::right, Action::right});
    REQUIRE(view.bounds.min == std::min(turn / 6, 10));
  }
}

TEST_CASE("A match from newer rules is refused") {
  Random random(1);
  CHECK_THROWS(Engine(Opening{TankWar::set_up({}, 2, random), {}, TankWar::version + 1}));
}

}  // namespace
}  // namespace parlor::tankwar::crowd
