// Pauses, made on purpose and by dialogs.
#include "tests/support/catch.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

const std::string pause_line = "{\"type\":\"pause\"}\n";
const std::string resume_line = "{\"type\":\"resume\"}\n";
const reply::Clock running{false, 10'000};
reply::Clock paused_by(Seat seat) { return {true, {}, seat}; }

}  // namespace

TEST_CASE("P pauses and resumes, and the screen says who paused") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.type("pppp");
  CHECK(at.rig.sent() == pause_line);
  at.rig.say(refusal_of("pause", code::too_fast, "Once a minute."));
  CHECK_THAT(at.rig.screen(), has("Once a minute.") && !has("[ OK ]"));
  at.rig.say(paused_by(1));
  CHECK_THAT(at.rig.screen(), has("Paused by Bo") && has("P resume"));
  at.rig.pass(Millis(1000));
  at.rig.type("p");
  CHECK(at.rig.sent() == resume_line);
}

TEST_CASE("A quick second P resumes, and a held one does not") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.type("p");
  at.rig.say(paused_by(0));
  at.rig.sent();
  const int presses = GENERATE(1, 20);
  at.rig.pass(Millis(400));
  for (int count = 0; count < presses; ++count) {
    at.rig.type("p");
    at.rig.pass(Millis(33));
  }
  at.rig.pass(Millis(200));
  CHECK(at.rig.sent() == (presses == 1 ? resume_line : ""));
}

TEST_CASE("At one device a dialog pauses, and ends no pause but its own") {
  TableFor<Chutes> at;
  at.table.one_device = true;
  at.rig.say(at.table);
  at.publish();
  const tui::Key opener = GENERATE(U'?', U'q', U'e', U's');
  SECTION("Its own, even if it closes before the answer") {
    at.rig.press(opener);
    at.rig.press(tui::key::escape);
    CHECK(at.rig.sent() == pause_line);
    at.rig.say(paused_by(0));
    CHECK(at.rig.sent() == resume_line);
  }
  SECTION("Not one that came before it") {
    at.rig.say(paused_by(0));
    at.rig.press(opener);
    at.rig.press(tui::key::escape);
    CHECK(at.rig.sent().empty());
  }
  SECTION("Not one that took its place") {
    at.rig.press(opener);
    for (const auto& clock : {paused_by(0), running, paused_by(1)}) at.rig.say(clock);
    at.rig.press(tui::key::escape);
    CHECK(at.rig.sent() == pause_line);
  }
}

TEST_CASE("A newcomer's game starts when they are ready") {
  TableFor<TankWar> at({}, {.request = request::Join{"K7QD"}, .start_when_full = true}, true);
  at.table.seats[1].bot = true;
  at.rig.say(at.table);
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.screen(), has("Rules of Tank War"));
  CHECK_THAT(at.rig.sent(), !has("start"));
  at.rig.pass(Millis(1000));
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.sent(), has("start"));
  CHECK(at.rig.profile.has_seen_rules("tankwar"));
  CHECK_FALSE(at.rig.profile.has_seen_rules("chutes"));
}

TEST_CASE("A game that another starts is paused while a newcomer reads") {
  TableFor<Zapper> at({}, {request::Join{"K7QD"}}, true);
  at.rig.sent();
  at.rig.say(reply::State{"K7QD", 0, Seats::only(0), 0, 10'000, Scene<Zapper>{at.state.view}, {}});
  CHECK(at.rig.sent() == pause_line);
  at.rig.say(paused_by(0));
  at.rig.pass(Millis(1000));
  CHECK_THAT(at.rig.screen(), has("Rules of Bug Zapper") && has("Paused by Ada"));
  at.rig.press(tui::key::enter);
  CHECK(at.rig.sent() == resume_line);
}

}  // namespace parlor::test
