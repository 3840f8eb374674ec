// What a table does in any game, with the test as its server.
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {

TEST_CASE("A key pressed during an animation is sent when the animation ends") {
  TableFor<TankWar> at;
  at.publish();
  at.play(0, {});
  at.play(1, {});
  at.rig.press(tui::key::left);
  at.rig.pass(239ms);
  CHECK(at.rig.sent().empty());
  at.rig.pass(1ms);
  CHECK(at.rig.sent() == "{\"type\":\"move\",\"action\":\"left\",\"seq\":1}\n");

  at.rig.press(tui::key::right);
  CHECK(at.rig.sent().empty());
  CHECK_THAT(at.rig.screen(), has("Waiting for Bo"));
}

TEST_CASE("A table sleeps unless something moves or counts") {
  TableFor<Chutes> at;
  CHECK_FALSE(at.rig.app.wake_time());
  at.publish();
  CHECK((at.rig.app.wake_time() == at.rig.app.now() + 1s));
  at.rig.say(reply::Clock{true, {}});
  CHECK_FALSE(at.rig.app.wake_time());
  CHECK_THAT(at.rig.screen(), has("Clock paused"));
}

TEST_CASE("An Enter that was meant for the game does not skip its result") {
  TableFor<Chutes> at;
  at.play(1, {Verb::quit});
  at.rig.press(tui::key::enter);
  CHECK(at.rig.sent().empty());
  at.rig.pass(1s);
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.sent(), has("rematch"));
}

TEST_CASE("A stray Enter neither quits nor ends the game") {
  TableFor<Chutes> at;
  at.publish();
  at.rig.press(GENERATE(as<tui::Key>{}, tui::key::escape, U'q', U'e'));
  CHECK_THAT(at.rig.screen(), has("Keep playing"));
  at.rig.press(tui::key::enter);
  CHECK(at.rig.sent().empty());
}

TEST_CASE("Our countdown shows above a dialog") {
  TableFor<Chutes> at;
  at.publish();
  CHECK_THAT(at.rig.screen(), !has("Your clock"));
  at.rig.press(GENERATE(U'?', U's', U'q'));
  at.rig.pass(3s);
  CHECK_THAT(at.rig.screen(), has("Your clock is running: 7 seconds left"));
  std::vector<chutes::Event> events;
  Chutes::time_out(at.state, events);
  at.publish(events);
  CHECK_THAT(at.rig.screen(), !has("Your clock"));
}

TEST_CASE("A save that cannot be written is offered another place") {
  const Scratch folder;
  TableFor<Chutes> at;
  at.publish();
  at.rig.type("s" + (folder / "first.csv").string());
  at.rig.press(tui::confirm_key);
  CHECK_THAT(at.rig.sent(), has("\"save\""));
  std::filesystem::create_directory(folder / "first.csv");
  at.rig.say(reply::Saved{"the game"});
  at.rig.say(reply::Left{"K7QD", LeaveReason::saved});
  CHECK_THAT(at.rig.screen(), has("The file was not written"));

  SECTION("Another name gets the game") {
    at.rig.type("second");
    at.rig.press(tui::key::enter);
    CHECK_THAT(at.rig.screen(), has("Game saved"));
    CHECK(contents(folder / "second.csv") == "the game");
  }
  SECTION("Giving up points to the server's copy") {
    at.rig.press(tui::key::escape);
    CHECK_THAT(at.rig.screen(), has("the server has a copy"));
  }
}

TEST_CASE("A quit that comes too late is sent again") {
  TableFor<Zapper> at;
  at.publish();
  at.rig.type("q");
  at.rig.press(tui::confirm_key);
  CHECK(at.rig.sent() == "{\"type\":\"quit\",\"seq\":0}\n");
  at.play(0, {Verb::move, {1, 1}});
  at.rig.say(reply::Error{{std::string(code::stale), "Too late."}});
  at.rig.pass(50ms);
  CHECK(at.rig.sent() == "{\"type\":\"quit\",\"seq\":1}\n");
  at.rig.say(reply::Left{"K7QD", LeaveReason::quit});
  CHECK_FALSE(at.rig.app.running());
}

TEST_CASE("A dropped link shows, and a move that may be lost is sent again") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.press(U'w');
  const std::string move = at.rig.sent();
  at.rig.trouble({true, "", "The link is lost."});
  CHECK_THAT(at.rig.screen(), has("The link is lost. Trying to rejoin"));

  const bool rejoined = GENERATE(true, false);
  at.rig.say(reply::Welcome{.token = "token", .name = "Ada", .server = "", .rejoined = rejoined});
  CHECK(at.rig.sent() == (rejoined ? move : ""));
  CHECK_THAT(at.rig.screen(), has(rejoined ? "Waiting for Bo" : "Your place at the table is gone"));
}

TEST_CASE("Only the refusal of a move cancels a held move") {
  TableFor<TankWar> at;
  at.publish();
  at.play(0, {});
  at.play(1, {});
  at.rig.press(tui::key::left);
  const std::string refused = GENERATE("chat", "remove", "leaderboard", "move");
  at.rig.say(refusal_of(refused, code::too_fast, "Slow down."));
  CHECK_THAT(at.rig.screen(), has(refused == "leaderboard" ? "Q quit" : "Slow down."));
  at.rig.pass(1s);
  CHECK(at.rig.sent() ==
        (refused == "move" ? "" : "{\"type\":\"move\",\"action\":\"left\",\"seq\":1}\n"));
}

TEST_CASE("Only the refusal of an arrival ends it") {
  Rig rig;
  tui::open_table(rig.app, rig.visit(), {request::Join{"K7QD"}});
  rig.say(refusal_of("browse", code::too_fast));
  CHECK_THAT(rig.screen(), has("Setting the table"));
  rig.say(refusal_of("join", code::no_seat, "It is full."));
  CHECK_THAT(rig.screen(), has("It is full.") && !has("Setting the table"));
}

TEST_CASE(
    "A state that cannot be read leaves the table without a forfeit, and a chat line does not") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.say(refusal_of("chat", code::unreadable, "Bad chat."));
  CHECK_THAT(at.rig.screen(), has("Bad chat.") && has("Your turn"));
  at.rig.say(refusal_of("state", code::unreadable, "Bad state."));
  CHECK_THAT(at.rig.screen(), has("no longer at the table") && has("Bad state."));
  CHECK(at.rig.sent().empty());
  CHECK(at.rig.lines[0].open.expired());
}

TEST_CASE("The result of a game that stopped early gives places, and says for whom it counts") {
  TableFor<Chutes> at;
  at.table.seats.push_back({Presence::here, "Cy"});
  at.table.ranked = GENERATE(true, false);
  at.rig.say(at.table);
  at.state.view.pawns.resize(3);
  at.publish();
  at.rig.type("e");
  CHECK_THAT(at.rig.screen(), has(at.table.ranked ? "only for Ada (the host)" : "unranked"));
  at.rig.say(reply::State{"K7QD",
                          1,
                          {},
                          0,
                          {},
                          Scene<Chutes>{at.state.view},
                          PlacedResult{{{}, "ended"}, {3, 1, 1}, Seats::only(0)}});
  const std::string screen = at.rig.screen();
  CHECK_THAT(screen, has("1. Bo") && has("1. Cy") && has("3. Ada"));
  CHECK(screen.find("1. Cy") < screen.find("3. Ada"));
  CHECK((screen.contains("played only for Ada.")) == at.table.ranked);
}

TEST_CASE("The waiting room gives the table's terms, and the host may open a held seat") {
  TableFor<Chutes> at;
  at.table.seats[1].presence = Presence::reserved;
  at.table.rules = "classic";
  at.rig.say(at.table);
  at.rig.sent();
  CHECK_THAT(at.rig.screen(),
             has("Classic, 10 s a turn") && has("A seat is held for Bo") && has("X open"));
  at.rig.type("x");
  at.rig.press(tui::confirm_key);
  CHECK(at.rig.sent() == "{\"type\":\"remove\",\"seat\":1}\n");
}

TEST_CASE("A player whose game the host saved is told where it is") {
  TableFor<Chutes> at;
  at.publish();
  if (GENERATE(true, false)) {
    at.rig.say(reply::Saved{"the game"});
  } else {
    at.rig.trouble({true, "", "The link is lost."});
    at.rig.lines[0].handlers.on_message(
        reply::Welcome{.token = "new", .name = "Ada", .server = ""});
  }
  at.rig.say(reply::Left{"K7QD", LeaveReason::saved});
  CHECK_THAT(at.rig.screen(), has("The host has saved") && has("press O"));
}

TEST_CASE("Chat outlasts the dice rolls") {
  TableFor<Chutes> at;
  at.publish();
  at.rig.say(reply::Chat{"Bo", 1, "good luck"});
  for (int step = 0; step < 40; ++step)
    at.play(at.state.view.current, {at.state.view.roll ? Verb::move : Verb::roll});
  at.rig.pass(7s);
  CHECK_THAT(at.rig.screen(), has("Bo: good luck") && has("rolls"));
}

TEST_CASE("A rematch shows the running score, which its result adds to") {
  TableFor<TankWar> at;
  at.table.games_before = 3;
  at.table.score = {2, 1};
  at.rig.say(at.table);
  at.publish();
  CHECK_THAT(at.rig.screen(), has("Wins: Ada (2), Bo (1)"));
  at.play(1, {Verb::quit});
  at.rig.pass(2s);
  CHECK_THAT(at.rig.screen(), has("Wins after 4 games: Ada (3), Bo (1)"));
}

TEST_CASE("When the host stops, that is all that the screen says") {
  TableFor<Chutes> at;
  at.table.host = "Bo";
  at.rig.say(at.table);
  at.publish();
  at.table.host = "Ada";
  at.rig.say(at.table);
  at.rig.trouble({true, std::string(code::shutdown), "The server has shut down."});
  CHECK_THAT(at.rig.screen(), has("The host has stopped") && !has("now the host") &&
                                  !has("Your turn") && !has("S save") && !has("E end"));
}

TEST_CASE("Messages that contradict each other do no harm") {
  TableFor<Zapper> at;
  at.publish();
  const std::string before = at.rig.screen();
  at.rig.say(reply::State{"K7QD", 5, {}, 0, {}, Scene<TankWar>{}, {}});
  at.rig.say(reply::Saved{"a file that nobody asked for"});
  CHECK(at.rig.screen() == before);

  at.table.seats = {{Presence::away, "\033]0;owned\007"}};
  at.rig.say(at.table);
  at.rig.say(reply::Joined{"K7QD", 3});
  at.rig.say(reply::Chat{"\033[2J", 2, "one\ntwo"});
  at.state.view.players.resize(4);
  at.state.result = PlacedResult{{Seats::only(3), "nonsense"}};
  at.publish();
  CHECK_THAT(at.rig.screen(), has("Player D wins") && has("one two") && !has("\033"));
}

}  // namespace parlor::test
