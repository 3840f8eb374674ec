// Pauses, absent players and rolls of no use: nobody is rushed or kept waiting.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

TEST_CASE("A pause stops the clock and nothing else") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes"));
  world.advance(8s);
  bob.say(request::Pause{});
  CHECK(ada.last<reply::Clock>().paused_by == 1);
  CHECK_FALSE(ada.last<reply::Clock>().deadline_ms);
  world.advance(2h);
  CHECK(ada.say(request::Roll{}).empty());
  CHECK(ada.state().seq == 1);
  CHECK_FALSE(ada.state().deadline_ms);

  SECTION("anybody resumes, with the time that was left") {
    ada.say(request::Resume{});
    CHECK_FALSE(bob.last<reply::Clock>().paused);
    CHECK(bob.last<reply::Clock>().deadline_ms == 2000);
    world.advance(2s);
    CHECK(ada.state().seq == 2);
  }
  SECTION("it lasts through a restart") {
    world.crash();
    world.come_back(ada.token);
    Client& back = world.come_back(bob.token);
    world.advance(1h);
    CHECK(back.last<reply::Clock>().paused_by == 1);
    CHECK(back.state().seq == 1);
  }
}

TEST_CASE("Only a player in a game may pause") {
  World world;
  Client& ada = world.arrive("Ada");
  CHECK(ada.say(request::Pause{}) == "not_at_table");
  ada.say(R"({"type":"create","game":"zapper"})");
  CHECK(ada.say(request::Pause{}) == "not_playing");
  ada.say(request::Start{});
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  CHECK(eve.say(request::Pause{}) == "not_seated");
  ada.say(request::Pause{});
  CHECK(eve.say(request::Resume{}) == "not_seated");
  CHECK(eve.last<reply::Clock>().paused);
}

TEST_CASE("Each player may pause once a minute, unless all the people are at one device") {
  const auto [first, second, limited] = GENERATE(table<std::string, std::string, bool>({
      {"", "", true},
      {"laptop", "phone", true},
      {"laptop", "laptop", false},
      {"", "a bot", false},
  }));
  World world;
  std::map<std::string, sign_in::DeviceKey> devices;
  const auto arrive = [&](const std::string& name, const std::string& device) -> Client& {
    if (device.empty() || device == "a bot") return world.arrive(name, !device.empty());
    return world.arrive(name,
                        devices.try_emplace(device, sign_in::DeviceKey::generate()).first->second);
  };
  Client& ada = arrive("Ada", first);
  Client& bob = arrive("Bob", second);
  ada.say(create_line("chutes", R"(,"turn_seconds":600)"));
  bob.say(request::Join{ada.match()});
  ada.say(request::Start{});
  CHECK(ada.last<reply::Table>().one_device == !limited);

  ada.say(request::Pause{});
  CHECK(bob.say(request::Pause{}).empty());  // It is paused already, so this costs nothing.
  ada.say(request::Resume{});
  world.advance(59s);
  CHECK(ada.say(request::Pause{}) == (limited ? "too_fast" : ""));
  CHECK(bob.say(request::Pause{}).empty());
  bob.say(request::Resume{});
  world.advance(1s);
  CHECK(ada.say(request::Pause{}).empty());
}

// Ada, Bob and Cy at Chutes & Ladders, with Ada to roll.
struct Three {
  explicit Three(const std::string& options = "") {
    ada.say(R"({"type":"create","game":"chutes","options":{"players":3,"pace":0)" + options + "}}");
    for (Client* client : {&bob, &cy}) client->say(request::Join{ada.match()});
    ada.say(request::Start{});
  }

  World world;
  Client& ada = world.arrive("Ada");
  Client& bob = world.arrive("Bob");
  Client& cy = world.arrive("Cy");
};

TEST_CASE("With three players, the turns of one who is away time out after 2 seconds") {
  Three three;
  auto& [world, ada, bob, cy] = three;
  world.advance(1s);
  ada.drop();
  bob.drop();
  CHECK(cy.last<reply::Clock>().deadline_ms == 2000);

  SECTION("each of them, and nobody else's") {
    world.advance(2s);
    CHECK(cy.state().seq == 1);
    CHECK(cy.state().deadline_ms == 2000);
    world.advance(2s);
    CHECK(cy.state().waiting == Seats::only(2));
    CHECK(cy.state().deadline_ms == 10'000);
  }
  SECTION("coming back gives the rest of the turn") {
    world.advance(1s);
    CHECK(world.come_back(ada.token).state().deadline_ms == 8000);
    CHECK(cy.last<reply::Clock>().deadline_ms == 8000);
  }
}

TEST_CASE("An absent player is not hurried by one opponent, or where there is no clock") {
  const bool has_clock = GENERATE(true, false);
  Three three(has_clock ? "" : R"(,"turn_seconds":0)");
  if (has_clock) three.bob.say(request::Quit{});
  three.ada.drop();
  const int seq = three.cy.state().seq;
  three.world.advance(9s);
  CHECK(three.cy.state().seq == seq);
}

TEST_CASE("A pause ends when its player quits") {
  Three three;
  three.bob.say(request::Pause{});
  three.bob.say(request::Quit{});
  CHECK(three.cy.last<reply::Clock>().deadline_ms == 10'000);
}

TEST_CASE("A roll of no use passes by itself once there is no re-roll left") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes", R"(,"seed":4,"turn_seconds":0)"));
  for (int roll = 0; roll <= chutes::max_rerolls; ++roll) {
    world.advance(1min);
    REQUIRE(ada.say(request::Roll{}).empty());
  }
  REQUIRE(ada.view<Chutes>().roll_is_useless());
  const bool restarts = GENERATE(false, true);
  if (restarts) {
    world.crash();
    world.advance(10s);
    world.come_back(ada.token);
  }
  Client& watcher = restarts ? world.come_back(bob.token) : bob;
  CHECK(watcher.state().waiting == Seats::only(0));
  world.advance(800ms);
  CHECK(watcher.state().waiting == Seats::only(1));
  const auto events = std::get<Scene<Chutes>>(watcher.state().scene).events;
  CHECK(std::holds_alternative<chutes::Passed>(events.at(0)));
}

TEST_CASE("With a quick start any roll enters, and a save keeps that") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes", R"(,"entry":"any")"));
  CHECK(bob.last<reply::Table>().rules == "two dice, quick start");
  ada.say(request::Save{});
  ada.say(request::Load{ada.last<reply::Saved>().csv});
  bob.say(request::Join{ada.match()});
  ada.say(request::Start{});
  CHECK(bob.last<reply::Table>().ranked);
  const chutes::Board board = ada.view<Chutes>().board;
  for (int total = 2; total <= 12; ++total) CHECK(board.landing(chutes::off_board, total) == 1);

  ada.say(request::End{});
  ada.say(request::Rematch{});
  CHECK(std::get<chutes::View>(ada.last<reply::Table>().start).board.entry == chutes::Entry::any);
  CHECK(bob.say(create_line("chutes", R"(,"entry":"any","variant":"classic")")) == "bad_options");
}

TEST_CASE("Rematches keep a running score") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  CHECK(ada.last<reply::Table>().score.empty());
  for (Client* loser : {&bob, &ada, &bob}) {
    loser->say(request::Quit{});
    for (Client* client : {&bob, &ada}) client->say(request::Rematch{});
    bob.say(request::Start{});
  }
  world.crash();
  const auto table = world.come_back(ada.token).last<reply::Table>();
  CHECK(table.score == std::vector{2, 1});
  CHECK(table.games_before == 3);
}

TEST_CASE("A bot that has failed for good shows as away, and can be removed at once") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(create_line("tankwar"));
  ada.say(request::AddBot{});
  const bool playing = GENERATE(false, true);
  if (playing) ada.say(request::Start{});
  const std::string token = world.hired.begin()->first;
  world.lobby().tables().with_token(token)->bot_failed(token);
  world.settle();
  CHECK(ada.last<reply::Table>().seats[1].presence == (playing ? Presence::away : Presence::open));
  CHECK(ada.say(request::Remove{1}) == (playing ? "" : "no_seat"));
}

TEST_CASE("A whole number may be written with a point") {
  World world;
  const auto [life, code] = GENERATE(table<std::string, std::string>(
      {{"5.0", ""}, {"0.5e1", ""}, {"5.5", "bad_message"}, {"1e300", "bad_message"}}));
  Client& ada = world.connect();
  ada.say(R"({"type":"hello","protocol":1.0,"name":"Ada"})");
  REQUIRE(ada.say(create_line("tankwar", R"(,"seed":7.0,"life":)" + life)) == code);
  if (code.empty()) CHECK(ada.last<reply::Table>().rules == "5 life, chosen seed");
}

}  // namespace
}  // namespace parlor::test
