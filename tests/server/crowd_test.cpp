// What a table of Tank War for three or more tells its players, and whom it waits for.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

constexpr const char* drive_on = R"({"type":"move","action":"forward"})";

// Ada is about to drive off the map with her one life.
struct Skirmish {
  Skirmish() {
    ada.say(R"({"type":"create","game":"tankwar","options":{"players":3,"life":1,"pace":0,)"
            R"("tanks":[{"x":0,"y":0,"dir":"left"},)"
            R"({"x":0,"y":5,"dir":"right"},{"x":0,"y":9,"dir":"right"}]}})");
  }
  World world;
  Client& ada = world.arrive("Ada");
};

struct ThreePeople : Skirmish {
  ThreePeople() {
    for (Client* guest : {&bob, &cy}) guest->say(request::Join{ada.match()});
    ada.say(request::Start{});
  }
  Client& bob = world.arrive("Bob");
  Client& cy = world.arrive("Cy");
};

TEST_CASE_METHOD(ThreePeople,
                 "A crowd is told who has yet to move, and a destroyed player leaves at no cost") {
  bob.say(drive_on);
  world.advance(200ms);
  CHECK(cy.last<reply::Waiting>().waiting.bits() == 0b101);
  CHECK(cy.state().seq == 0);

  for (Client* late : {&ada, &cy}) late->say(drive_on);
  CHECK(ada.view<TankWar>().tanks[0].out == 1);
  CHECK(ada.say(drive_on) == "not_your_turn");
  CHECK(ada.say(request::Quit{{0}}).empty());
  CHECK(ada.last<reply::Left>().reason == LeaveReason::quit);
  bob.say(request::Quit{});
  CHECK(cy.state().result->places == std::vector{2, 3, 1});
}

TEST_CASE_METHOD(ThreePeople, "A rename follows somebody who has left a game that goes on") {
  cy.say(request::Quit{});
  Client& owner = world.arrive_as_owner("Host", true);
  REQUIRE(owner.say(request::Admin{{}, AdminAction::rename, "Cy", "Cyd"}).empty());
  bob.say(request::Quit{});
  ada.say(request::History{});
  CHECK(ada.last<reply::History>().rows.at(0).players.at(2) == "Cyd");
}

TEST_CASE_METHOD(ThreePeople, "The list of tables drops somebody who has quit") {
  Client& eve = world.arrive("Eve");
  eve.say(request::Browse{});
  bob.say(request::Quit{});
  world.advance(1s);
  CHECK(eve.last<reply::Tables>().rows.at(0).players == std::vector<std::string>{"Ada", "", "Cy"});
}

TEST_CASE_METHOD(Skirmish, "Bots play on to the end after the last person is destroyed and gone") {
  for (int bots = 0; bots < 2; ++bots) ada.say(request::AddBot{});
  ada.say(request::Start{});
  world.advance(11s);
  REQUIRE(ada.view<TankWar>().tanks[0].out);
  ada.say(request::Quit{});
  world.crash();
  world.advance(10min);
  Client& reader = world.arrive("Eve");
  reader.say(request::History{});
  const auto result = reader.last<reply::History>().rows.at(0).result;
  CHECK(result.reason == "destroyed");
  CHECK(result.places == std::vector{3, 1, 1});
}

}  // namespace
}  // namespace parlor::test
