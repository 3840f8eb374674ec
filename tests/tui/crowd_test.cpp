// Tank War for more than two, with the test as its server.
#include "tests/support/catch.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

const std::array<std::string, 8> crowd_names{"Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"};

tui::TablePlan plan_for_keyboard(int people) {
  tui::TablePlan plan{request::Join{"K7QD"}};
  for (Seat seat = 1; seat < people; ++seat) plan.guests.push_back({crowd_names[seat], seat});
  return plan;
}

// Eight tanks, of which the first `here` are driven from this keyboard.
struct Crowd : TableFor<TankWar> {
  explicit Crowd(int here = 1) : TableFor({}, plan_for_keyboard(here)) {
    state = {TankWar::set_up({}, 8, random)};
    table.seats.clear();
    for (const std::string& name : crowd_names) table.seats.push_back({Presence::here, name});
    for (Seat seat = 1; seat < here; ++seat) {
      rig.say(reply::Welcome{.token = "other", .name = crowd_names[seat], .server = ""}, seat);
      rig.say(reply::Joined{"K7QD", seat}, seat);
      rig.sent(seat);
    }
    rig.say(table);
    publish();
  }

  void shoot_down(Seat seat, Seat by) {
    state.view.tanks[seat] = {state.view.tanks[seat].pose, 0, ++state.view.turn, by};
    publish({tankwar::Destroyed{seat, tankwar::Destroyed::Cause::shot, by}});
    rig.pass(1s);
  }
};

}  // namespace

TEST_CASE("Each of eight tanks has its letter on the map, and ours is marked") {
  Crowd at;
  const tui::Size size = GENERATE(tui::Size{80, 24}, tui::Size{120, 36}, tui::Size{160, 60});
  const tui::Look look{true, GENERATE(false, true)};
  const tui::Canvas canvas = at.rig.canvas(size, look);
  std::u32string on_map;
  for (int y = 1; y < size.height - 1; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const tui::Cell& cell = canvas.at({x, y});
      if (cell.style.solid || cell.glyph.base == U'[') on_map += cell.glyph.base;
    }
  }
  // Once on the map, and once in the panel.
  for (const char32_t symbol : std::u32string_view(U"ABCDEFGH["))
    CHECK(std::ranges::count(on_map, symbol) == 2);
  CHECK_THAT(canvas.text(), has("You: [A]") && has("Hal") && has("♥5"));
}

TEST_CASE("A crowd shows who has yet to move") {
  Crowd at;
  at.rig.press(U'w');
  at.rig.say(reply::Waiting{"K7QD", 0, Seats::from_bits(0b10100)});
  CHECK_THAT(at.rig.screen(), has("Waiting for C E "));
  at.shoot_down(7, 1);
  at.rig.say(reply::Waiting{"K7QD", 0, Seats::only(2)});
  CHECK_THAT(at.rig.screen(), has("Your turn") && has("Bo shoots down Hal") && has("× by B"));
}

TEST_CASE("A hit in a crowd takes one line of the log") {
  Crowd at;
  tankwar::Hit hit{};
  hit.seat = 2;
  hit.by = 5;
  at.publish({hit});
  at.rig.pass(1s);
  CHECK_THAT(at.rig.screen(), has("0: F hits C, -2"));
}

TEST_CASE("A destroyed player watches, and leaves with no warning") {
  Crowd at;
  at.shoot_down(0, 3);
  at.rig.press(U'w');
  CHECK(at.rig.sent().empty());
  CHECK_THAT(at.rig.screen(), has("You are out") && has("Q leave"));
  at.rig.press(U'q');
  CHECK_THAT(at.rig.sent(), has("quit"));
}

TEST_CASE("Four at a keyboard have keys of their own, and keep them when one quits") {
  Crowd at(4);
  at.rig.say(reply::Left{"K7QD", LeaveReason::quit}, 1);
  at.rig.type("alf");
  at.rig.press(tui::key::left);
  CHECK_THAT(at.rig.sent(0), has("left"));
  CHECK(at.rig.sent(1).empty());
  CHECK_THAT(at.rig.sent(2), has("right"));
  CHECK_THAT(at.rig.sent(3), has("forward"));
}

TEST_CASE("Eight places and their ratings fit the smallest screen") {
  Crowd at;
  PlacedResult result{{Seats::only(0), "destroyed"}, {}, Seats::from_bits(0xFF)};
  reply::Rated rated{"K7QD", {}, ""};
  for (Seat seat = 0; seat < 8; ++seat) {
    if (seat > 0) at.shoot_down(8 - seat, 0);
    result.places.push_back(seat + 1);
    rated.changes.push_back({seat, 1000, 1040 - 10 * seat, true});
  }
  at.rig.say(reply::State{"K7QD", at.seq, {}, 0, {}, Scene<TankWar>{at.state.view, {}}, result});
  at.rig.say(rated);
  CHECK_THAT(at.rig.screen(), has("1. Ada, with 5 life left") && has("1040?  (+40)") &&
                                  has("8. Hal, out on turn 1 to Ada") && has("970?  (-30)"));
  // No stray end of the log shows beneath the dialog.
  CHECK_THAT(at.rig.screen(), !has("shoots down"));
  at.rig.pass(1s);
  at.rig.press(tui::key::escape);
  CHECK_THAT(at.rig.screen(), has("shoots down"));
}

TEST_CASE("The set-up form holds eight, deals their starts, and offers Blitz") {
  using namespace tui::key;
  Rig rig;
  tui::open_setup(rig.app, TankWar{}, tui::Mode::against_bot, rig.visit());
  CHECK_THAT(rig.screen(), has("Tank B starts"));
  rig.type("8");
  for (const tui::Key pressed : {up, up, up, right}) rig.press(pressed);
  CHECK_THAT(rig.screen(), has("Player H") && has("Clock") && has("outer ring") && !has("starts"));
  const bool typed = GENERATE(false, true);
  if (typed) {
    rig.press(right);
    rig.type("3");
  }
  rig.press(enter);
  if (typed) {
    CHECK_THAT(rig.screen(), has("Give from 4 to 32 turns."));
  } else {
    CHECK_THAT(rig.sent(), has(R"("shrink_every":6)") && has(R"("players":8)") && !has("tanks"));
  }
}

TEST_CASE("A fifth person at one keyboard is refused") {
  Rig rig;
  tui::open_setup(rig.app, TankWar{}, tui::Mode::shared_keyboard, rig.visit());
  rig.type("5");
  for (int step = 0; step < 5; ++step) rig.press(tui::key::down);
  rig.type("a");
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("room for four"));
}

}  // namespace parlor::test
