#include <format>

#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

using Action = OrganiserAction;

// Ada organises, and plays too. With no clock, a game lasts until the test ends it.
struct Cup {
  explicit Cup(int entrants, Format format = Format::league, int rounds = 1, int players = 2) {
    for (const char* name : std::array{"Ada", "Bob", "Cy", "Di"} | std::views::take(entrants)) {
      all.push_back(&world.arrive(name));
    }
    REQUIRE(
        ada()
            .say(request::CreateTournament{"chutes", format, rounds, {.table = {players, 0, 0}}})
            .empty());
    code = ada().last<reply::Tournament>().code;
    for (Client* client : all) REQUIRE(client->say(request::Join{code}).empty());
  }

  Client& ada() { return *all[0]; }
  std::string order(Action action, const std::string& name = "") {
    return ada().say(request::Organise{code, action, name});
  }
  reply::Tournament news() {
    world.advance(1s);
    ada().say(request::Watch{code});
    return ada().last<reply::Tournament>();
  }
  reply::EntrantRow row(const std::string& name) {
    const auto rows = news().standings;
    const auto found = std::ranges::find(rows, name, &reply::EntrantRow::name);
    REQUIRE(found != rows.end());
    return *found;
  }
  Client& bring_back(int number) {
    return *(all[number] = &world.come_back(all[number]->last<reply::Welcome>().token));
  }
  // Whoever entered last gives up, until nothing is left to play.
  void play_to_the_end() {
    for (int game = 0; game < 20 && news().phase == TournamentPhase::running; ++game) {
      for (Client* client : all | std::views::reverse) {
        if (client->closed || !server::is_in_a_game(*client)) continue;
        client->say(request::Quit{});
        break;
      }
    }
    REQUIRE(news().phase == TournamentPhase::finished);
  }

  World world;
  std::vector<Client*> all;
  std::string code;
};

TEST_CASE("A player's pause holds a tournament's table for a minute at most") {
  Cup cup(2);
  cup.order(Action::start);
  cup.world.advance(1s);
  REQUIRE(cup.ada().say(request::Pause{}).empty());
  cup.world.advance(59s);
  CHECK(cup.ada().last<reply::Clock>().paused);
  cup.world.advance(2s);
  CHECK_FALSE(cup.ada().last<reply::Clock>().paused);
}

TEST_CASE("A league runs to its podium, and can be looked up long after") {
  Cup cup(3);
  CHECK(cup.all[1]->say(request::Start{}) == code::not_host);
  CHECK(cup.ada().say(request::Start{}).empty());
  CHECK(cup.all[1]->say(request::PlayNow{Chutes{}}) == code::in_tournament);
  cup.play_to_the_end();
  CHECK(cup.all[1]->last<reply::Tournament>().you.text == "You came 2nd of 3.");

  cup.world.advance(11min);
  cup.world.crash();
  Client& eve = cup.world.arrive("Eve");
  eve.say(request::Tournaments{{0, 10}});
  CHECK(eve.last<reply::Tournaments>().rows.at(0).progress == "Ada is the champion");
  CHECK(eve.say(request::Join{cup.code}) == code::no_seat);
  eve.say(request::Watch{cup.code});
  CHECK(eve.last<reply::Tournament>().standings.size() == 3);
  eve.say(request::StandingsCsv{cup.code});
  CHECK(eve.last<reply::StandingsCsv>().csv.starts_with("rank,name,points"));
  CHECK_THAT(eve.last<reply::StandingsCsv>().csv, has("1,Ada,2,2,2,0,1"));
  eve.say(request::TournamentGames{{0, 10}, cup.code});
  const auto games = eve.last<reply::TournamentGames>().rows;
  CHECK(games.size() == 3);
  for (const auto& game : games) {
    CHECK(eve.say(std::format(R"({{"type":"replay","id":{}}})", game.replay.value())).empty());
  }
}

TEST_CASE("Somebody who stays away for a minute loses, and sits out until they are back") {
  const bool leaves_in_play = GENERATE(false, true);
  Cup cup(4, Format::swiss, 3);
  if (!leaves_in_play) cup.all[1]->drop();
  cup.order(Action::start);
  if (leaves_in_play) cup.all[1]->drop();
  cup.world.advance(50s);
  CHECK(cup.row("Bob").status == EntrantStatus::away);
  cup.world.advance(10s);
  CHECK(cup.row("Bob").status == EntrantStatus::out);
  CHECK(cup.row("Ada").points == 1);
  cup.all[3]->say(request::Quit{});
  CHECK(cup.news().progress == "Round 2 of 3");
  CHECK(cup.row("Di").byes == 1);
  CHECK(cup.bring_back(1).last<reply::Tournament>().code == cup.code);
  cup.play_to_the_end();
  CHECK(cup.row("Bob").played == 2);
}

TEST_CASE("An absentee whose table went on without them can come back, or be removed") {
  Cup cup(3, Format::swiss, 2, 3);
  cup.all[1]->drop();
  cup.order(Action::start);
  cup.world.advance(61s);
  REQUIRE(cup.ada().last<reply::Table>().seats.size() == 2);
  cup.bring_back(1);
  CHECK(cup.row("Bob").status == EntrantStatus::here);
  CHECK(cup.all[1]->last<reply::Tournament>().you.text == "You are waiting for the next round.");
  CHECK(cup.order(Action::end_game, "Bob") == code::not_playing);
  CHECK(cup.order(Action::remove, "Bob").empty());
  CHECK(cup.all[1]->last<reply::Left>().reason == LeaveReason::removed);
  CHECK(cup.all[1]->say(request::Join{cup.code}) == code::barred);
  cup.play_to_the_end();
  CHECK(cup.row("Bob").points == 0);
}

TEST_CASE("A leaver forfeits the rest of a league, and a latecomer meets everybody") {
  Cup cup(4);
  cup.order(Action::start);
  cup.all.push_back(&cup.world.arrive("Eve"));
  CHECK(cup.all[4]->say(request::Join{cup.code}).empty());
  cup.all[1]->say(request::LeaveTournament{});
  cup.play_to_the_end();
  CHECK(cup.row("Bob").status == EntrantStatus::left);
  CHECK(cup.row("Bob").points == 0);
  CHECK(cup.row("Eve").played == 4);
}

TEST_CASE("An organiser who leaves hands the job on") {
  Cup cup(3);
  cup.ada().say(request::LeaveTournament{});
  CHECK(cup.all[1]->last<reply::Tournament>().you.organises);
  CHECK(cup.all[1]->say(request::Start{}).empty());
  CHECK(cup.news().entrants == 2);
}

TEST_CASE("A paused tournament seats nobody and counts no absence") {
  Cup cup(2, Format::league, 2);
  cup.order(Action::start);
  cup.order(Action::pause);
  CHECK(cup.all[1]->last<reply::Clock>().paused);
  CHECK(cup.all[1]->say(request::End{}) == code::not_host);
  cup.order(Action::end_game, "Bob");
  cup.all[1]->drop();
  cup.world.advance(5min);
  CHECK(cup.news().live.empty());
  CHECK(cup.row("Bob").status == EntrantStatus::away);
  CHECK(cup.row("Bob").points == 1);  // It counts against Ada, who ended her own game.
  cup.order(Action::resume);
  cup.world.advance(30s);
  cup.bring_back(1);
  CHECK(cup.news().live.size() == 1);
}

TEST_CASE("A stopped tournament keeps its results, or with none is forgotten") {
  Cup cup(2, Format::league, 2);
  cup.order(Action::start);
  SECTION("with none") {
    cup.order(Action::stop);
    CHECK(cup.all[1]->last<reply::Left>().match == cup.code);
    CHECK(cup.ada().say(request::Watch{cup.code}) == code::no_match);
  }
  SECTION("with one") {
    cup.all[1]->say(request::Quit{});
    cup.order(Action::stop);
    CHECK(cup.news().progress == "Stopped early: Ada is the champion");
  }
  CHECK(cup.all[1]->state().result);
  CHECK(cup.all[1]->say(request::PlayNow{Chutes{}}).empty());
}

TEST_CASE("An entry follows a rename, and outlasts a crash") {
  Cup cup(2, Format::league, 2);
  cup.order(Action::start);
  const std::string match = cup.ada().match();
  Client& owner = cup.world.arrive_as_owner("Host", true);
  CHECK(owner.say(request::Admin{{0, 0}, AdminAction::rename, "Bob", "Rob"}).empty());
  cup.world.crash();
  cup.world.advance(3min);
  CHECK(cup.bring_back(0).match() == match);
  CHECK(cup.bring_back(1).match() == match);
  cup.play_to_the_end();
  CHECK(cup.row("Rob").played == 2);
}

TEST_CASE("A finished tournament follows a rename, and a strike leaves its points") {
  Cup cup(2);
  cup.order(Action::start);
  cup.play_to_the_end();
  cup.world.advance(GENERATE(0min, 11min));
  Client& owner = cup.world.arrive_as_owner("Host", true);
  REQUIRE(owner.say(request::Admin{{}, AdminAction::rename, "Ada", "Zoe"}).empty());
  REQUIRE(owner.say(request::Admin{{}, AdminAction::rename, "Bob", "Ada"}).empty());
  REQUIRE(owner.say(request::Admin{{}, AdminAction::strike, "", "1"}).empty());
  if (GENERATE(false, true)) cup.world.crash();

  Client& eve = cup.world.arrive("Eve");
  eve.say(request::Tournaments{{0, 10}});
  const auto listed = eve.last<reply::Tournaments>().rows.at(0);
  CHECK(listed.progress == "Zoe is the champion");
  CHECK(listed.organiser == "Zoe");
  eve.say(request::StandingsCsv{cup.code});
  CHECK_THAT(eve.last<reply::StandingsCsv>().csv, has("1,Zoe,1,1,") && has("2,Ada,0,1,"));
  eve.say(request::TournamentGames{{0, 10}, cup.code});
  const auto game = eve.last<reply::TournamentGames>().rows.at(0);
  CHECK(game.text == "Zoe beat Ada");
  CHECK(game.replay == 1);
}

TEST_CASE("The server's bots are hired game by game") {
  Cup cup(1);
  CHECK(cup.order(Action::start) == code::not_ready);
  cup.order(Action::add_bot);
  CHECK(cup.world.hired.empty());
  cup.order(Action::start);
  CHECK(cup.world.hired.size() == 1);
  cup.play_to_the_end();
  CHECK(cup.news().standings.at(0).bot);
  CHECK(cup.world.hired.empty());
}

TEST_CASE("A tournament says that it is unranked just when some of its tables are") {
  const auto [game, options, ranked] = GENERATE(table<std::string, std::string, bool>({
      {"tankwar", R"("jumps":[[2,99]])", true},
      {"chutes", R"("jumps":[[2,99]])", false},
      {"mixed", R"("jumps":[[2,99]])", false},
      {"mixed", R"("turn_seconds":3)", true},
      {"zapper", R"("turn_seconds":2)", false},
      {"zapper", R"("seed":1)", false},
  }));
  CAPTURE(game, options);
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(
      std::format(R"({{"type":"create_tournament","game":"{}","options":{{{}}}}})", game, options));
  CHECK(ada.last<reply::Tournament>().terms.contains("unranked") == !ranked);
}

TEST_CASE("A large field is told and seated in slices, in every round, and nobody is missed") {
  Cup cup(1, Format::swiss, 2);
  while (cup.all.size() < 100) {
    cup.all.push_back(&cup.world.arrive(std::format("Guest {}", cup.all.size())));
    REQUIRE(cup.all.back()->say(request::Join{cup.code}).empty());
  }
  const auto playing = [&] {
    return std::ranges::count_if(cup.all, [](Client* one) { return server::is_in_a_game(*one); });
  };
  const auto told = [&] {
    return std::ranges::count(cup.all, TournamentPhase::running,
                              [](Client* one) { return one->last<reply::Tournament>().phase; });
  };
  cup.order(Action::start);
  CHECK(cup.ada().last<reply::Tournament>().phase == TournamentPhase::running);
  CHECK(told() < 100);

  for (int round = 1; round <= 2; ++round) {
    CHECK(Range{2, 16}.contains(static_cast<int>(playing())));
    cup.all.back()->drop();
    cup.bring_back(99);
    cup.world.advance(100ms);
    CHECK(told() == 100);
    REQUIRE(playing() == 100);
    std::vector<Client*> firsts;
    std::ranges::copy_if(cup.all, std::back_inserter(firsts),
                         [](Client* one) { return one->seat == 0; });
    for (Client* client : firsts) client->say(request::Quit{});
  }
}

TEST_CASE("A tournament that cannot be played is refused") {
  World world;
  Client& ada = world.arrive("Ada");
  CHECK(ada.say(request::CreateTournament{"chess"}) == code::bad_options);
  CHECK(ada.say(request::CreateTournament{"chutes", Format::league, 1, {.table = {3}}}) ==
        code::bad_options);
  CHECK(ada.say(request::CreateTournament{"mixed"}).empty());
  CHECK(ada.say(request::CreateTournament{"mixed"}) == code::in_tournament);
}

}  // namespace
}  // namespace parlor::test
