// Each game's picture and keys, with the test as its server.
#include "tests/support/catch.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

using namespace std::chrono_literals;

// Where a solid letter stands on the Chutes board.
std::vector<int> tiles_under(Rig& rig, char32_t letter) {
  const tui::Canvas canvas = rig.canvas();
  std::vector<int> tiles;
  for (int tile = 1; tile <= chutes::last_tile; ++tile) {
    const tui::Point corner{5 + 5 * chutes::column_of(tile), 3 + 2 * (9 - chutes::row_of(tile))};
    for (int x = 0; x < 5; ++x) {
      if (canvas.at(corner + tui::Point{x, 0}).glyph.base == letter) tiles.push_back(tile);
    }
  }
  return tiles;
}

}  // namespace

TEST_CASE("Tab makes the keys follow the map") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.press(tui::key::tab);
  at.rig.press(tui::key::left);
  CHECK(at.rig.sent().empty());
  at.rig.press(tui::key::down);
  CHECK_THAT(at.rig.sent(), has("\"right\""));
}

TEST_CASE("At one keyboard the screen does not tell which move was chosen") {
  std::vector<std::string> screens;
  for (const tui::Key pressed : {U'a', U'w', U'd'}) {
    TableFor<TankWar> at({}, with_bo());
    at.seat_bo_here();
    at.publish();
    at.rig.sent(1);
    at.rig.press(pressed);
    screens.push_back(at.rig.screen());
    CHECK_THAT(at.rig.sent(0), has("move"));
    at.rig.press(tui::key::right);
    CHECK_THAT(at.rig.sent(1), has("\"right\""));
  }
  CHECK_THAT(screens[0], has("ready") && has("Bo's turn"));
  CHECK(screens[0] == screens[1]);
  CHECK(screens[0] == screens[2]);
}

TEST_CASE("The arena shows both tanks, the clock and what comes next") {
  TableFor<TankWar> at;
  at.state.view.turn = 13;
  at.state.view.tanks[1].pose = {-4'000'000, 7, tankwar::Direction::left};
  at.publish();
  at.rig.pass(2500ms);
  CHECK_THAT(at.rig.screen(), has("A►") && has("◄B") && has("outside the map!") && has(" 8 s") &&
                                  has("Guns fire in 3 turns") && has("Border closes in 3 turns"));
}

TEST_CASE("A pawn walks tile by tile, climbs, and comes back the same way") {
  TableFor<Chutes> at({.jumps = {{{13, 55}}}});
  CHECK_THAT(at.rig.screen(), has("[ Start ]") && has("↑55"));
  at.state.view.pawns[0].tile = at.state.view.pawns[1].tile = 10;
  at.state.view.roll = {1, 2};
  at.publish();
  CHECK_THAT(at.rig.screen(), has("Lands on 13: a ladder up to 55"));
  CHECK(tiles_under(at.rig, U'A') == std::vector{10});
  CHECK(tiles_under(at.rig, U'B') == std::vector{10});

  at.play(0, {Verb::move});
  at.rig.pass(50ms);
  for (const int tile : {11, 12, 13}) {
    CHECK(tiles_under(at.rig, U'A') == std::vector{tile});
    at.rig.pass(110ms);
  }
  CHECK_THAT(at.rig.screen(), has("Ada climbs a ladder to 55!"));
  at.rig.pass(1s);
  CHECK(tiles_under(at.rig, U'A') == std::vector{55});

  std::vector<chutes::Event> events;
  Chutes::time_out(at.state, events);
  at.publish(events);
  CHECK_THAT(at.rig.screen(), has("Bo ran out of time: turn skipped"));
  at.play(0, {Verb::undo});
  at.rig.pass(950ms);
  for (const int tile : {12, 11, 10}) {
    CHECK(tiles_under(at.rig, U'A') == std::vector{tile});
    at.rig.pass(110ms);
  }
}

TEST_CASE("An action that the rules refuse is explained and not sent") {
  TableFor<Chutes> at;
  at.publish();
  at.rig.press(U'u');
  CHECK(at.rig.sent().empty());
  CHECK_THAT(at.rig.screen(), has("You have no move to take back."));
  at.play(1, {Verb::quit});
  CHECK_THAT(at.rig.screen(), has("Too few players"));
}

TEST_CASE("A shot takes a comma, and one off the field costs nothing") {
  TableFor<Zapper> at;
  at.publish();
  at.rig.type("700 10");
  at.rig.press(tui::key::enter);
  CHECK(at.rig.sent().empty());
  CHECK_THAT(at.rig.screen(), has("off the field") && has("Score: 0") && has("Shots: 20"));
  at.rig.type("245,175");
  CHECK_THAT(at.rig.screen(), has("639,479"));
  at.rig.press(tui::key::enter);
  CHECK(at.rig.sent() == "{\"type\":\"move\",\"x\":245,\"y\":175,\"seq\":0}\n");
}

TEST_CASE("A shot typed too early is back on the prompt when its turn comes") {
  TableFor<Zapper> at;
  at.play(0, {Verb::move, {1, 1}});
  at.rig.type("245 175");
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.screen(), has("Not your turn yet"));
  at.play(1, {Verb::move, {1, 1}});
  CHECK_THAT(at.rig.screen(), has("Shoot at x y » 245 175"));
}

TEST_CASE("A zapped bug stays for a second") {
  TableFor<Zapper> at;
  at.state.view.bugs = {{100, 100}, {400, 300}};
  at.publish();
  at.play(0, {Verb::move, {130, 150}});
  const auto plain = [&] { return at.rig.canvas(tui::smallest_screen, {false, false}).text(); };
  at.rig.pass(999ms);
  CHECK_THAT(plain(), has("\\(x"));
  at.rig.pass(1ms);
  CHECK_THAT(plain(), !has("\\(x") && has("130 150  zap +1"));
}

TEST_CASE("A roll of no use is passed, by itself when there is no re-roll") {
  TableFor<Chutes> at;
  at.state.view.roll = {1, 2};
  at.publish();
  CHECK_THAT(at.rig.screen(), has("Space pass") && has("pass, or re-roll"));
  at.state.view.pawns[0].rerolls = 0;
  at.publish();
  CHECK_THAT(at.rig.screen(), has("passes by itself") && !has("Space"));
  at.state.view.board.entry = chutes::Entry::any;
  at.publish();
  CHECK_THAT(at.rig.screen(), has("Space move") && !has("takes a 6"));
}

TEMPLATE_TEST_CASE("The footer has no keys of play during another's turn", "", TankWar, Chutes,
                   Zapper) {
  TableFor<TestType> at;
  at.publish();
  CHECK_THAT(at.rig.screen(), has("AWD") || has("Space") || has("Enter shoot"));
  at.rig.say(reply::State{"K7QD", 1, Seats::only(1), 0, {}, Scene<TestType>{at.state.view}, {}});
  CHECK_THAT(at.rig.screen(), !has("AWD") && !has("Space") && !has("Enter shoot"));
}

TEST_CASE("A refused shot stays on the prompt, and its error goes with the turn") {
  TableFor<Zapper> at;
  at.publish();
  at.rig.type("700 10");
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.screen(), has("off the field") && has("» 700 10"));
  std::vector<zapper::Event> events;
  Zapper::time_out(at.state, events);
  at.publish(events);
  CHECK_THAT(at.rig.screen(), !has("off the field") && has("» 700 10"));
}

}  // namespace parlor::test
