// One server has both its owner's private games and those that they host.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

void on_demand(World& world) { world.settings.on_demand = true; }

TEST_CASE("Guests see nothing of a private game") {
  World world(on_demand);
  Client& ada = world.arrive_as_owner("Ada", true);
  Client& bob = world.arrive_as_owner("Bob", true);
  const auto begin = [&] {
    ada.say(create_line("chutes"));
    REQUIRE(bob.say(request::Join{ada.match()}).empty());
    ada.say(request::Start{});
  };
  begin();
  ada.say(request::Save{});
  begin();
  ada.say(request::End{});
  ada.say(request::Rematch{});
  CHECK(world.connect().say(request::Hello{.name = "Early"}) == "unsupported");

  Client& host = world.arrive_as_owner("Host", false);
  host.say(request::Host{});
  Client& guest = world.arrive("Ada");
  CHECK(guest.say(request::Host{}) == "not_host");
  CHECK(world.connect().say(request::Hello{.name = "Sly", .is_private = true}) == "bad_password");
  for (const ClientMessage& question :
       std::vector<ClientMessage>{request::Browse{}, request::History{}, request::Saves{}}) {
    for (Client* client : {&guest, &bob}) client->say(question);
  }
  CHECK(guest.last<reply::Tables>().total == 0);
  CHECK(guest.last<reply::History>().total == 0);
  CHECK(guest.last<reply::Saves>().rows.empty());
  CHECK(guest.say(request::Watch{ada.match()}) == "no_match");
  CHECK(guest.say(request::Join{ada.match()}) == "no_match");
  CHECK(guest.say(request::Replay{{}, 1}) == "no_match");
  CHECK(bob.last<reply::History>().total == 1);
  CHECK(bob.last<reply::Saves>().rows.size() == 1);
  CHECK(bob.say(request::Replay{{}, 1}).empty());

  // The guests' own games make a history with no gaps.
  guest.say(R"({"type":"create","game":"zapper"})");
  guest.say(request::Start{});
  guest.say(request::Quit{});
  guest.say(request::History{});
  CHECK(guest.last<reply::History>().total == 1);
  CHECK(guest.last<reply::History>().rows.at(0).id == 2);
}

TEST_CASE("Two private games can have the same name in them, through a restart") {
  World world(on_demand);
  std::vector<std::string> tokens;
  for (int window = 0; window < 2; ++window) {
    Client& ada = world.arrive_as_owner("Ada", true);
    ada.say(create_line("tankwar"));
    tokens.push_back(ada.token);
  }
  world.crash();
  for (const std::string& token : tokens) {
    Client& back = world.connect();
    back.say(request::Hello{.token = token, .is_private = true});
    CHECK(back.last<reply::Welcome>().name == "Ada");
    CHECK(back.last<reply::Welcome>().rejoined);
  }
}

TEST_CASE("Hosted games wait for the next hosting, however long private ones go on") {
  World world(on_demand);
  Client& host = world.arrive_as_owner("Host", true);
  Client& other_window = world.arrive_as_owner("Host", true);
  host.say(request::Host{});
  auto [ada, bob] = world.start(create_line("chutes"));
  CHECK(world.lobby().status().guests == 2);
  host.drop();
  CHECK(ada.last<reply::Notice>().code == "shutdown");
  CHECK(ada.closed);
  CHECK_FALSE(other_window.closed);
  CHECK(world.come_back(ada.token).closed);

  world.advance(24h);
  other_window.say(request::Host{});
  Client& back = world.come_back(bob.token);
  world.advance(59s);
  CHECK(back.state().seq == 0);
  CHECK_FALSE(back.state().result);
  world.advance(11s);
  CHECK(back.state().seq == 1);
}

}  // namespace
}  // namespace parlor::test
