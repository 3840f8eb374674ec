// A tournament from the client's side, with the test as its server.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/tournaments.hpp"
#include "tests/support/catch.hpp"
#include "tests/tui/rig.hpp"

namespace parlor::test {
namespace {

// Ada in the lobby of a server that has a league of three.
struct League {
  League() {
    tui::open_lobby(rig.app, visit);
    cup.code = "CUPS";
    cup.title = "Tank War league";
    cup.organiser = "Ada";
    cup.entrants = 3;
    cup.rounds = 2;
    cup.standings = {{.name = "Bo", .rank = 1, .points = 2, .why = "above Ada on wins"},
                     {.name = "Ada", .rank = 2, .points = 2},
                     {.name = "Cy", .rank = 3, .points = 0.5}};
    cup.you = {true, cup.standings[1], "Next: Tank War against Bo."};
  }

  void announce(TournamentPhase phase) {
    cup.phase = phase;
    rig.say(cup);
    rig.sent();
  }

  void put_at(const std::string& match, std::optional<Seat> seat) {
    reply::Table table{.match = match,
                       .phase = Phase::playing,
                       .seats = {{Presence::here, seat ? "Ada" : "Cy"}, {Presence::here, "Bo"}},
                       .host = "",
                       .rematch = {},
                       .start = view};
    table.tournament = cup.code;
    rig.say(reply::Joined{match, seat});
    rig.say(table);
    rig.say(reply::State{match, 0, {}, 0, 10'000, Scene<TankWar>{view, {}}, {}});
  }

  void end_game(const std::string& match) {
    rig.say(reply::State{match, 1, {}, 0, {}, Scene<TankWar>{view, {}}, PlacedResult{}});
  }

  Rig rig;
  tui::VisitPtr visit = rig.visit();
  reply::Tournament cup;
  Random random{1};
  TankWar::View view = TankWar::set_up({}, 2, random);
};

TEST_CASE_METHOD(League, "The organiser's form opens a tournament, and enters them") {
  tui::open_tournaments(rig.app, visit);
  rig.type("c");
  rig.press(tui::key::left);
  rig.press(tui::key::tab);
  rig.press(tui::key::right);
  rig.sent();
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(R"("game":"mixed","format":"swiss")"));
  cup.you.entry.reset();
  rig.say(cup);
  CHECK(rig.sent() == encode(request::Join{"CUPS"}));
  CHECK_THAT(rig.screen(), has("3 entrants so far"));
}

TEST_CASE_METHOD(League, "Only Ctrl-Y stops a tournament, or removes from it") {
  announce(TournamentPhase::running);
  for (const char* keys : {"z", "x", "e"}) {
    rig.type(keys);
    rig.type("y");
    rig.press(tui::key::enter);
    rig.press(tui::key::escape);
    rig.type("n");
    CHECK(rig.sent().empty());
  }
  rig.type("z");
  rig.press(tui::confirm_key);
  CHECK_THAT(rig.sent(), has(R"("action":"stop")"));
}

TEST_CASE_METHOD(League, "A tournament's game comes on any screen, and its result leads on") {
  announce(TournamentPhase::running);
  rig.type("ql");
  tui::open_history(rig.app, visit);
  CHECK_THAT(rig.screen(), has("Replays"));
  put_at("AAAA", 0);
  CHECK_THAT(rig.screen(), has("Q quit"));
  rig.sent();
  end_game("AAAA");
  rig.type("p");
  rig.pass(Millis(3000));
  CHECK_THAT(rig.screen(), has("Standings") && !has("again"));
  rig.pass(Millis(1500));
  CHECK_THAT(rig.screen(), has("Next: Tank War against Bo.") && has("Bo is above Ada on wins"));
  CHECK(rig.sent().empty());
}

TEST_CASE_METHOD(League, "An idle entrant watches another table until their own game comes") {
  cup.live = {{1, AnyGame(TankWar{}), {"Cy", "Bo"}, "AAAA", "Cy and Bo"}};
  announce(TournamentPhase::running);
  rig.pass(Millis(8000));
  CHECK(rig.sent() == encode(request::Watch{"AAAA"}));
  put_at("AAAA", std::nullopt);
  CHECK_THAT(rig.screen(), has("Watching"));
  rig.press(tui::key::tab);
  CHECK_THAT(rig.screen(), has("Tiebreak"));
  put_at("BBBB", 0);
  CHECK_THAT(rig.screen(), has("Q quit") && !has("Watching"));
}

TEST_CASE_METHOD(League, "A player reaches the standings and the organiser's keys from a game") {
  announce(TournamentPhase::running);
  put_at("AAAA", 0);
  rig.type("v");
  CHECK_THAT(rig.screen(), has("Tiebreak") && has("Organiser:"));
  rig.type("p");
  CHECK_THAT(rig.sent(), has(R"("action":"pause")"));
  rig.type("v");
  CHECK_THAT(rig.screen(), has("Q quit"));
}

TEST_CASE_METHOD(League, "The standings show the server's notices, for a code in any case") {
  tui::open_tournament(rig.app, visit, "cups", tui::Entry::follow);
  announce(TournamentPhase::running);
  rig.say(reply::Notice{{std::string(code::storage), "The disk is full."}});
  CHECK_THAT(rig.screen(), has("The disk is full.") && has("Tiebreak"));
  rig.say(reply::Notice{{std::string(code::storage_restored), "Mended."}});
  CHECK_THAT(rig.screen(), has("Tournament CUPS"));
}

TEST_CASE_METHOD(League,
                 "A newcomer's rules hold a tournament's game up for half a minute at most") {
  rig.profile = tui::Profile();
  announce(TournamentPhase::running);
  put_at("AAAA", 0);
  rig.pass(Millis(29'000));
  CHECK_THAT(rig.screen(), has("Rules of Tank War"));
  rig.pass(Millis(1000));
  CHECK_THAT(rig.screen(), !has("Rules of Tank War"));
}

TEST_CASE_METHOD(League, "A drop that outlasts a tournament's game ends on the podium") {
  announce(TournamentPhase::running);
  put_at("AAAA", 0);
  rig.trouble({true, "", "Lost."});
  rig.say(reply::Welcome{.token = "token", .name = "Ada", .server = "Den"});
  cup.progress = "Bo is the champion";
  announce(TournamentPhase::finished);
  CHECK_THAT(rig.screen(), has("Bo is the champion") && has("1st") && has("0.5 points"));
}

TEST_CASE_METHOD(League, "The standings say whose points include a bye") {
  cup.standings[0].byes = 1;
  announce(TournamentPhase::running);
  CHECK_THAT(rig.screen(), has("1 bye"));
}

TEST_CASE_METHOD(League, "One who is removed from a tournament is told so") {
  announce(TournamentPhase::running);
  put_at("AAAA", 0);
  rig.say(reply::Left{"CUPS", LeaveReason::removed});
  CHECK_THAT(rig.screen(), has("The organiser has removed you."));
}

}  // namespace
}  // namespace parlor::test
