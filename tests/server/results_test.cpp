// What a game counts for, and against whom.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

// As in "Bob 1/1, Ada 0/1".
std::string tallies(World& world, const AnyGame& game) {
  Client& asker = world.arrive("Asker");
  asker.say(request::Leaderboard{{}, game});
  std::string text;
  for (const auto& row : asker.last<reply::Leaderboard>().rows) {
    text += (text.empty() ? "" : ", ") + row.name + " " + std::to_string(row.won) + "/" +
            std::to_string(row.played);
  }
  asker.drop();
  return text;
}

TEST_CASE("A game that stops early counts only against those who stopped it") {
  const auto [game, way, places, counted] =
      GENERATE(table<std::string, std::string, std::vector<int>, std::string>({
          {"tankwar", "Ada ends", {2, 1}, "Ada 0/1"},
          {"zapper", "Ada ends", {2, 1}, "Ada 0/1"},
          {"chutes", "Bob ends in Ada's absence", {1, 2}, "Bob 0/1"},
          {"chutes", "Ada quits", {2, 1}, "Ada 0/1"},
          {"tankwar", "Ada quits", {2, 1}, "Bob 1/1, Ada 0/1"},
          {"chutes", "both stay away", {1, 1}, "Ada 0/1, Bob 0/1"},
      }));
  CAPTURE(game, way);
  World world;
  auto [ada, bob] = world.start(create_line(game));
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  if (way == "Ada ends") {
    ada.say(request::End{});
  } else if (way == "Ada quits") {
    ada.say(request::Quit{});
  } else {
    ada.drop();
    way == "both stay away" ? bob.drop() : void(bob.say(request::End{}));
    world.advance(30min);
  }
  const PlacedResult result = eve.state().result.value();
  CHECK(result.places == places);

  world.crash();
  CHECK(tallies(world, *find_game(game)) == counted);
  Client& later = world.arrive("Later");
  later.say(request::Replay{{eve.state().seq, 1}, 1});
  CHECK(later.last<reply::Replay>().result == result);
  CHECK(later.last<reply::Frame>().result == result);
}

TEST_CASE("A host who only watches ends a game at nobody's cost") {
  World world;
  Client& eve = world.arrive("Eve");
  eve.say(R"({"type":"create","game":"tankwar","watch":true})");
  for (const char* name : {"Ada", "Bob"}) world.arrive(name).say(request::Join{eve.match()});
  eve.say(request::Start{});
  eve.say(request::End{});
  CHECK(eve.state().result->places == std::vector{1, 1});
  CHECK(tallies(world, TankWar{}).empty());
}

TEST_CASE("Every result is kept with its places, ranked or not") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(R"({"type":"create","game":"chutes","options":{"players":3,"seed":1}})");
  ada.say(request::AddBot{Level::hard});
  Client& bob = world.arrive("Bob");
  bob.say(request::Join{ada.match()});
  ada.say(request::Start{});
  bob.say(request::Quit{});
  ada.say(request::Quit{});
  world.crash();
  std::string rows;
  world.store().database().query(
      "SELECT printf('%s %d %s %d;', game, ranked, coalesce(name_key, level), place) FROM results"
      " JOIN places ON result = results.id LEFT JOIN players ON player = players.id",
      [&](SQLite::Statement& row) { rows += row.getColumn(0).getString(); });
  CHECK(rows == "chutes 0 ada 2;chutes 0 hard 1;chutes 0 bob 3;");
}

TEST_CASE("The list shows a table's terms, and a short clock is unranked") {
  const auto [seconds, ranked] =
      GENERATE(table<double, bool>({{0, true}, {0.01, false}, {2.9, false}, {3, true}}));
  World world;
  auto [ada, bob] =
      world.start(create_line("tankwar", R"(,"life":2,"turn_seconds":)" + std::to_string(seconds)));
  Client& eve = world.arrive("Eve");
  eve.say(request::Browse{});
  const reply::TableRow row = eve.last<reply::Tables>().rows.at(0);
  CHECK(row.turn_seconds == seconds);
  CHECK(row.ranked == ranked);
  CHECK(row.rules == "2 life");
  CHECK(bob.last<reply::Table>().ranked == ranked);
  bob.say(request::Quit{});
  CHECK(tallies(world, TankWar{}) == (ranked ? "Ada 1/1, Bob 0/1" : ""));
}

TEST_CASE("A rematch holds its seats for the same players") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  bob.say(request::Quit{});
  ada.say(request::Rematch{});
  const std::string code = ada.match();
  CHECK(world.arrive("Eve").say(request::Join{code}) == "no_seat");
  CHECK(world.arrive("Robot", true).say(request::Join{code, 1}) == "no_seat");

  SECTION("across a restart, even from somebody who has taken the name") {
    world.crash();
    CHECK(world.arrive("Bob").say(request::Join{code}) == "no_seat");
    Client& bob_back = world.come_back(bob.token);
    CHECK(bob_back.last<reply::Welcome>().name == "Bob (2)");
    CHECK(bob_back.last<reply::Table>().rematch == code);
    bob_back.say(request::Rematch{});
    CHECK(bob_back.match() == code);
    CHECK(bob_back.seat == 1);
    CHECK(world.come_back(ada.token).say(request::Start{}).empty());
  }
  SECTION("for one who has left and comes back by name") {
    bob.drop(false);
    CHECK(world.arrive("bob").say(request::Join{code}).empty());
  }
  SECTION("until the host opens the seat") {
    ada.say(request::Remove{1});
    CHECK(world.arrive("Fay").say(request::Join{code}).empty());
    CHECK(bob.say(request::Rematch{}) == "no_seat");
  }
}

TEST_CASE("A table with no host starts by itself, and nobody can end it") {
  World world;
  server::TableSpec spec{.setup = Setup<TankWar>{}, .starts_itself = true};
  for (const char* name : {"Ada", "Bob"}) spec.seats.push_back({{Presence::reserved, name}});
  const std::string code = world.lobby()
                               .tables()
                               .open(server::TableRecord::from_spec(spec, world.services()))
                               .record()
                               .code;
  world.settle();
  world.crash();
  world.advance(5min);
  Client& bob = world.arrive("Bob");
  bob.say(request::Join{code});
  CHECK(bob.seat == 1);
  CHECK(world.arrive("Eve").say(request::Join{code}) == "no_seat");
  Client& ada = world.arrive("Ada");
  ada.say(request::Join{code});
  CHECK(ada.last<reply::Table>().host.empty());
  CHECK(ada.say(request::End{}) == "not_host");
  bob.say(request::Quit{});
  CHECK(tallies(world, TankWar{}) == "Ada 1/1, Bob 0/1");
}

TEST_CASE("An error names the request that it refuses") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  const auto [line, request] = GENERATE(table<std::string, std::optional<std::string>>({
      {R"({"type":"chat","text":""})", "chat"},
      {R"({"type":"move","action":"up"})", "move"},
      {R"({"type":"replay","id":9})", "replay"},
      {R"({"type":"dance"})", "dance"},
      {R"({"type":7})", std::nullopt},
      {"[", std::nullopt},
  }));
  REQUIRE_FALSE(ada.say(line).empty());
  CHECK(ada.last<reply::Error>().request == request);
}

}  // namespace
}  // namespace parlor::test
