#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

Client& start_against_bots(Client& person, int bots) {
  person.say(R"({"type":"create","game":"chutes","options":{"players":)" +
             std::to_string(bots + 1) + "}}");
  for (int count = 0; count < bots; ++count) REQUIRE(person.say(request::AddBot{}).empty());
  REQUIRE(person.say(request::Start{}).empty());
  return person;
}

TEST_CASE("Forty people behind one address get three bots each") {
  World world;
  const auto quota = std::make_shared<server::AddressQuota>();
  for (int number = 0; number < 40; ++number) {
    Client& pupil = world.connect(quota);
    pupil.say(request::Hello{.name = "Pupil " + std::to_string(number)});
    start_against_bots(pupil, 3);
  }
  CHECK(world.hired.size() == 120);
}

TEST_CASE("Bots are hired only while somebody attends their table") {
  World world;
  world.settings.max_bots = 2;
  Client& ada = start_against_bots(world.arrive("Ada"), 2);
  const auto bots = world.hired;
  ada.drop();
  CHECK(world.hired.empty());

  SECTION("and come back with the player") { world.come_back(ada.token); }
  SECTION("and the clock waits for one that cannot be had yet") {
    Client& bob = start_against_bots(world.arrive("Bob"), 1);
    Client& back = world.come_back(ada.token);
    CHECK(back.last<reply::Notice>().code == "limit");
    CHECK(back.last<reply::Table>().seats[2].presence == Presence::away);
    world.advance(30s);
    CHECK(back.state().seq == 0);
    bob.drop();
    world.advance(1s);
    CHECK(back.last<reply::Table>().seats[2].presence == Presence::here);
    CHECK_FALSE(back.last<reply::Clock>().paused);
  }
  CHECK(world.hired == bots);
}

TEST_CASE("A rematch or a load whose bots cannot be had is refused, and changes nothing") {
  World world;
  world.settings.max_bots = 2;
  Client& ada = start_against_bots(world.arrive("Ada"), 2);
  const bool loads = GENERATE(false, true);
  ada.say(loads ? ClientMessage(request::Save{}) : request::End{});
  const ClientMessage again =
      loads ? ClientMessage(request::Load{ada.last<reply::Saved>().csv}) : request::Rematch{};
  Client& bob = start_against_bots(world.arrive("Bob"), 1);

  const auto* table = ada.table;
  const int tables = world.lobby().status().tables;
  CHECK(ada.say(again) == "limit");
  CHECK(world.hired.size() == 1);
  CHECK(world.lobby().status().tables == tables);
  CHECK(ada.table == table);
  bob.drop();
  CHECK(ada.say(again).empty());
  CHECK(world.hired.size() == 2);
}

}  // namespace
}  // namespace parlor::test
