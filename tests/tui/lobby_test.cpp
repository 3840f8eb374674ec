// People and ratings: the lobby's lists and chat, invitations, a result, and a player's page.
#include "tests/support/catch.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

struct BusyLobby : Rig {
  BusyLobby() {
    tui::open_lobby(app, visit());
    say(reply::Tables{{1, 0, {{"K7QD", AnyGame(TankWar{}), Phase::playing, {"Cy", "Di"}}}}});
    say(reply::People{{3,
                       0,
                       {{"Ada", Doing::idle, "in the lobby", "", false, true},
                        {"Bo", Doing::idle, "in the lobby", "", false, true},
                        {"Cy", Doing::playing, "playing Tank War", "K7QD"}}}});
    sent();
  }
};

reply::Invited invitation_from_bo(bool open = true) {
  return {"NEW2", "Bo", AnyGame(Chutes{}), open};
}

}  // namespace

TEST_CASE("The lobby lists its people, and carries their chat") {
  BusyLobby rig;
  rig.say(reply::LobbyChat{{{"Bo", "anyone?"}}});
  CHECK_THAT(rig.screen(), has("Here (3)") && has("playing Tank War") && has("Bo: anyone?"));
  rig.type("tquick one");
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(R"("lobby_chat","text":"quick one")"));
  rig.say(refusal_of("lobby_chat", code::muted, "You are muted."));
  CHECK_THAT(rig.screen(), has("You are muted."));
}

TEST_CASE("Only somebody who is free can be invited, and their no is passed on") {
  BusyLobby rig;
  for (const tui::Key pressed : {tui::key::right, tui::key::down, tui::key::enter})
    rig.press(pressed);
  CHECK(rig.sent().empty());
  rig.press(tui::key::up);
  CHECK_THAT(rig.screen(), has("Enter invite: Tank War"));
  rig.press(U'g');
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(R"("invite","name":"Bo","game":"chutes")"));
  rig.say(reply::Joined{"NEW2", 0});
  rig.say(reply::Notice{{std::string(code::declined), "Bo says not now."}});
  rig.say(reply::Left{"NEW2", LeaveReason::closed});
  CHECK_THAT(rig.screen(), has("Bo says not now."));
}

TEST_CASE("An invitation takes no stray key, and is answered with one") {
  BusyLobby rig;
  if (GENERATE(false, true)) rig.press(U'l');
  rig.say(invitation_from_bo());
  rig.sent();
  rig.type("yn");
  rig.press(tui::key::enter);
  CHECK(rig.sent().empty());
  CHECK_THAT(rig.screen(), has("Bo invites you to Chutes & Ladders"));
  rig.pass(1s);
  SECTION("yes") {
    rig.press(U'y');
    CHECK_THAT(rig.sent(), has(R"("join","match":"NEW2")"));
  }
  SECTION("no") {
    rig.press(U'n');
    CHECK_THAT(rig.sent(), has(R"("decline","match":"NEW2")"));
  }
  SECTION("withdrawn") { rig.say(invitation_from_bo(false)); }
  CHECK_THAT(rig.screen(), !has("invites you"));
}

TEST_CASE("Play now is left with a reason if the server refuses it") {
  BusyLobby rig;
  rig.type("n1");
  CHECK_THAT(rig.sent(), has("play_now"));
  rig.say(refusal_of("play_now", code::limit, "The server is full."));
  CHECK_THAT(rig.screen(), has("The server is full.") && has("Lobby of Den"));
}

TEST_CASE("A table that starts itself offers a bot, and names its spectators") {
  TableFor<TankWar> at;
  at.table.seats[1] = {Presence::open, ""};
  at.table.starts_itself = true;
  at.table.watchers = 1;
  at.table.spectators = {"Cy"};
  at.rig.say(at.table);
  CHECK_THAT(at.rig.screen(),
             has("Press B to play a bot") && has("Cy watching") && !has("[ Start ]"));
  at.rig.type("bn");
  CHECK_THAT(at.rig.sent(), has("add_bot"));
}

TEST_CASE("A waiting room invites to its free seat") {
  TableFor<TankWar> at;
  at.table.seats[1] = {Presence::open, ""};
  at.rig.say(at.table);
  at.rig.press(U'i');
  at.rig.say(reply::People{{2,
                            0,
                            {{"Ada", Doing::idle, "waiting", "", false, true},
                             {"Cy", Doing::idle, "in the lobby", "", false, true}}}});
  at.rig.press(tui::key::enter);
  CHECK_THAT(at.rig.sent(), has(R"("invite","name":"Cy")"));
  CHECK_THAT(at.rig.screen(), has("invited"));
  at.table.seats[1] = {Presence::here, "Cy"};
  at.rig.say(at.table);
  CHECK_THAT(at.rig.screen(), !has("Invite to this table"));
}

TEST_CASE("The lobby enters a tournament with one key") {
  BusyLobby rig;
  rig.say(
      reply::Tournaments{{1, 0, {{.code = "CUP1", .title = "Tank War league", .can_join = true}}}});
  CHECK_THAT(rig.screen(), has("E enters Tank War league"));
  rig.press(U'e');
  CHECK_THAT(rig.sent(), has(R"("join","match":"CUP1")"));
}

TEST_CASE("A result shows the new ratings, and an offer of a rematch") {
  TableFor<TankWar> at;
  at.publish();
  at.play(1, {Verb::quit});
  at.rig.pass(5s);
  at.rig.say(reply::Rated{"K7QD", {{0, 1000, 1042, true}}, "New best! 5 bugs in 5 shots"});
  CHECK_THAT(at.rig.screen(), has("Ada is rated 1042? (+42)") && has("New best!"));
  at.table.seats[1].presence = Presence::left;
  at.rig.say(at.table);
  at.table.rematch = "NEW2";
  at.rig.say(at.table);
  CHECK_THAT(at.rig.screen(), has("Bo wants a rematch") && has("(+42)"));
  at.rig.pass(2s);
  at.rig.press(tui::key::escape);
  CHECK_THAT(at.rig.screen(), has("A rematch is open") && !has("left the table"));
}

TEST_CASE("A table's log is in the order in which things happened") {
  TableFor<TankWar> at;
  at.rig.say(reply::Chat{"Bo", 1, "back soon"});
  at.table.seats[1].presence = Presence::away;
  at.rig.say(at.table);
  at.rig.pass(10s);
  const std::string screen = at.rig.screen();
  REQUIRE_THAT(screen, has("Bo is away"));
  CHECK(screen.find("back soon") < screen.find("Bo is away"));
}

TEST_CASE("Ratings lead to a player's page, and that to a replay") {
  Rig rig;
  tui::open_leaderboard(rig.app, Zapper{}, rig.visit());
  const reply::RatingRow bo{.rank = 1, .name = "Bo", .rating = 1234, .unsure = true, .games = 3};
  rig.say(reply::Ratings{{1, 0, {bo}}, Zapper{}, {}});
  CHECK_THAT(rig.screen(), has("Win %") && has("1234?"));
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(R"("player","name":"Bo")"));
  rig.say(reply::Player{"Bo",
                        Zapper{},
                        bo,
                        {1000, 900, 1234},
                        {{"Ada", false, 2, 0, 1}},
                        {{5, "Beat Ada", 0, 7, 334}},
                        {{10, "10 bugs in 14 shots"}}});
  CHECK_THAT(rig.screen(), has("Rating 1234?") && has("█") && has("+334") &&
                               has("10 bugs in 14 shots") && !has("strike out"));
  rig.press(U'x');
  rig.press(tui::confirm_key);
  CHECK(rig.sent().empty());
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(R"("replay","id":7)"));
}

}  // namespace parlor::test
