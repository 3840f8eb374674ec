#include "server/store/database.hpp"
#include "server/store/sqlite.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

TEST_CASE("After a crash every seat is back, and the clock waits for its players") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes"));
  Client& cy = world.arrive("Cy");
  cy.say(R"({"type":"create","game":"zapper","options":{"players":3}})");
  cy.say(request::AddBot{});
  ada.say(request::Roll{});
  const auto seen = ada.view<Chutes>();
  const auto bots = world.hired;
  world.crash();

  CHECK(world.hired.empty());
  CHECK(world.come_back(cy.token).last<reply::Table>().phase == Phase::waiting);
  CHECK(world.hired == bots);
  Client& bob_back = world.come_back(bob.token);
  CHECK(bob_back.view<Chutes>() == seen);
  CHECK(bob_back.last<reply::Clock>().paused);
  CHECK(bob_back.say(request::End{}) == "not_host");
  world.advance(59s);
  CHECK(bob_back.state().seq == 1);

  SECTION("until they are all back") {
    Client& ada_back = world.come_back(ada.token);
    CHECK(ada_back.state().deadline_ms == 10'000);
    ada_back.say(request::Roll{});
    CHECK(ada_back.view<Chutes>().pawns[0].rerolls == 4);  // The roll cannot be had again.
  }
  SECTION("or for a minute") {
    world.advance(11s);
    CHECK(bob_back.state().seq == 2);
    CHECK(bob_back.last<reply::Table>().host == "Bob");
  }
}

TEST_CASE("A result is told again after a crash, and counted once wherever the crash falls") {
  const int jobs_run = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  world.advance(1s);
  world.background_stalled = true;
  bob.say(request::Quit{});
  // The main thread never hears of the last job.
  for (int count = 1; count <= jobs_run; ++count) {
    const auto then = world.jobs.at(count - 1)();
    if (count < jobs_run) then();
  }
  world.background_stalled = false;
  for (int crashes = 0; crashes < 2; ++crashes) {
    world.crash();
    world.advance(1s);
    CHECK_THAT(contents(world.leaderboard("tankwar")),
               has("\nAda,1,1,100.0,") && has("\nBob,0,1,0.0,"));
  }
  CHECK(world.come_back(ada.token).state().result == Result{Seats::only(0), "forfeit"});
  CHECK(world.history().page({}, true).total == 1);
}

TEST_CASE("The journal gives back every byte, wherever a sweep was cut short") {
  const Scratch dir;
  constexpr int matches = 40;
  std::vector<std::string> written(matches);
  Random random(5);
  for (int run = 0; run < 12; ++run) {
    server::Database database(dir / "db", dir.path());
    server::Journal journal(database);
    std::vector<server::Journal::Tail*> tails;
    for (int match = 0; match < matches; ++match) {
      REQUIRE(bool{journal.read(match) == written[match]});
      database.write("INSERT OR REPLACE INTO tables VALUES (?, '')", match);
      tails.push_back(&journal.open(match, written[match].size()));
    }
    // A sweep begins at about the 205th commit, and takes seven more.
    const int commits = run == 11 ? 500 : 203 + run;
    for (int commit = 0; commit < commits; ++commit) {
      for (int count = 0; count < 10; ++count) {
        const int match = random.between(0, matches - 1);
        const std::string bytes(1015, static_cast<char>(random.between(0, 255)));
        journal.append(*tails[match], bytes);
        written[match] += bytes;
      }
      journal.stage();
      database.commit();
    }
    REQUIRE(database.number("SELECT count(*) FROM journal") < 215);
  }
}

TEST_CASE("History is pruned to its size, and leaderboards never are") {
  World world([](World& one) { one.settings.history_mib = 1; });
  auto [ada, bob] = world.start(create_line("chutes"));
  constexpr int games = 2200;
  for (int game = 1; game < games; ++game) {
    ada.say(request::End{});
    ada.say(request::Rematch{});
    bob.say(request::Rematch{});
    ada.say(request::Start{});
    for (Client* client : {&ada, &bob}) client->heard.clear();
    if (game % 100 == 0) world.advance(2s);
  }
  ada.say(request::End{});
  ada.say(request::History{{1, 2}});
  const auto history = ada.last<reply::History>();
  CHECK(Range{1000, games - 1}.contains(history.total));
  CHECK(history.rows.at(1).id == games - 2);
  CHECK(ada.say(request::Replay{{}, 1}) == "no_match");
  CHECK(ada.say(request::Replay{{}, games - history.total + 1}).empty());
  ada.say(request::Leaderboard{{}, Chutes{}});
  CHECK(ada.last<reply::Leaderboard>().rows.at(0).played == games);
}

TEST_CASE("A database that cannot be trusted is refused untouched") {
  const Scratch dir;
  const std::string path = dir / "parlor.db";
  {
    server::Store store(dir.path(), dir.path());
    for (int match = 1; match < 200; ++match) store.put_table(match, std::string(300, 'x'));
    store.commit();
  }
  const std::string cause = GENERATE("newer", "not a database", "damaged", "not Parlor's");
  std::string bytes = contents(path);
  if (cause == "newer" || cause == "not Parlor's") {
    SQLite::Database(path, SQLite::OPEN_READWRITE)
        .exec(cause == "newer" ? "PRAGMA user_version = 99" : "PRAGMA user_version = 0");
    bytes = contents(path);
  } else {
    bytes.replace(cause == "damaged" ? 30 * 1024 : 0, 2048, 2048, '?');
    platform::write_file(path, bytes);
  }
  CHECK_THROWS_WITH(server::Store(dir.path(), dir.path()), has(cause));
  CHECK(bool{contents(path) == bytes});
}

TEST_CASE("One damaged match costs the history no other, and is not blamed on the client") {
  World world;
  Client& ada = world.arrive("Ada");
  for (int game = 0; game < 3; ++game) {
    ada.say(R"({"type":"create","game":"zapper"})");
    ada.say(request::Start{});
    ada.say(request::Quit{});
  }
  const auto [damage, listed] = GENERATE(table<const char*, std::size_t>({
      {"UPDATE history SET summary = '{\"type\":' WHERE id = 2", 2},
      {"UPDATE history SET opening = '{}' WHERE id = 2", 3},
      {"UPDATE steps SET bytes = x'02' WHERE match = 2", 3},
      {"DELETE FROM steps WHERE match = 2", 3},
  }));
  world.store().database().write(damage);
  world.settle();
  CHECK(ada.say(request::History{}).empty());
  const auto history = ada.last<reply::History>();
  CHECK(history.rows.size() == listed);
  CHECK(history.rows.size() + history.damaged == 3);
  CHECK(ada.say(request::Replay{{}, 2}) == "storage");
  CHECK_THAT(ada.last<reply::Error>().message, has("record of that match is damaged"));
  CHECK(ada.say(request::Replay{{}, 1}).empty());
}

TEST_CASE("One damaged table costs no other, and is kept") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  world.store().put_table(7, "{}");
  world.store().commit();
  world.crash();
  CHECK(world.come_back(ada.token).state().seq == 0);
  CHECK(world.store().tables().size() == 2);
}

}  // namespace
}  // namespace parlor::test
