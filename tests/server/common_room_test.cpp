// The people in the lobby, their invitations, and the screen.
#include <format>

#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

TEST_CASE("The lobby says what each person is doing, and keeps its latest chat") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(request::People{{0, 10}});
  Client& bob = world.arrive("Bob");
  const auto doing = [&] {
    world.advance(1s);
    return ada.last<reply::People>().rows.at(1).doing;
  };
  CHECK(doing() == Doing::idle);
  bob.say(request::PlayNow{Chutes{}});
  CHECK(doing() == Doing::seeking);
  Client& cy = world.arrive("Cy");
  cy.say(request::PlayNow{Zapper{}});
  CHECK(cy.match() != bob.match());
  cy.say(request::PlayNow{Chutes{}});
  CHECK(cy.match() == bob.match());
  CHECK(doing() == Doing::playing);
  CHECK(ada.say(request::Invite{"Bob", Chutes{}}) == code::not_ready);
  bob.say(request::Quit{});
  CHECK(doing() == Doing::idle);

  bob.say(request::LobbyChat{"Hello"});
  CHECK(ada.last<reply::LobbyChat>().lines.at(0).from == "Bob");
  cy.say(request::People{{0, 10}});
  CHECK(cy.last<reply::LobbyChat>().lines.at(0).text == "Hello");
}

TEST_CASE("Somebody who waits to play now can take a bot") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(request::PlayNow{TankWar{}});
  CHECK(ada.say(request::AddBot{}).empty());
  CHECK(ada.last<reply::Table>().phase == Phase::playing);
}

TEST_CASE("An invitation keeps a seat until it is answered or withdrawn") {
  World world;
  Client& ada = world.arrive("Ada");
  Client& bob = world.arrive("Bob");
  CHECK(ada.say(request::Invite{"Ada"}) == code::illegal);
  CHECK(ada.say(request::Invite{"Nobody"}) == code::no_match);
  CHECK(ada.say(request::Invite{"bob", Zapper{}}).empty());
  const std::string match = bob.last<reply::Invited>().match;
  Client& cy = world.arrive("Cy");
  CHECK(cy.say(request::Join{match}) == code::no_seat);
  SECTION("accepted") {
    CHECK(bob.say(request::Join{match}).empty());
    CHECK(ada.last<reply::Table>().phase == Phase::playing);
  }
  SECTION("declined") {
    bob.say(request::Decline{match});
    CHECK(ada.last<reply::Notice>().code == code::declined);
    CHECK(ada.table == nullptr);
  }
  SECTION("withdrawn") {
    ada.say(request::Quit{});
    CHECK(!bob.last<reply::Invited>().open);
  }
}

TEST_CASE("A screen has no name, and only looks on") {
  World world;
  const auto [ada, bob] = world.start(R"({"type":"create","game":"tankwar"})");
  Client& screen = world.connect();
  CHECK(screen.say(request::Hello{.screen = true}).empty());
  screen.say(request::People{{0, 10}});
  CHECK(screen.last<reply::People>().total == 2);
  CHECK(screen.say(request::Watch{ada.match()}).empty());
  CHECK(screen.state().seq == ada.state().seq);
  CHECK(screen.say(request::LobbyChat{"Hello"}) == code::illegal);
  CHECK(screen.say(request::PlayNow{Chutes{}}) == code::illegal);
}

TEST_CASE("An arrival among a thousand people does not cost a message to each") {
  World world;
  std::vector<Client*> crowd;
  crowd.reserve(1000);
  for (int number = 0; number < 1000; ++number) {
    crowd.push_back(&world.arrive(std::format("Guest {}", number)));
  }
  for (Client* client : crowd) client->say(request::People{{0, 3}});
  for (Client* client : crowd) client->heard.clear();
  for (int number = 0; number < 10; ++number) {
    world.arrive(std::format("Latecomer {}", number));
    world.advance(1s);
  }
  CHECK(std::ranges::all_of(crowd, [](const Client* client) { return client->heard.size() <= 1; }));
}

}  // namespace
}  // namespace parlor::test
