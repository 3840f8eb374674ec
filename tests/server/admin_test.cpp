// The host is in charge.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

// Ada has a key and Bob has none. They are in mid-game.
struct Evening {
  Evening() {
    ada.say(create_line("tankwar"));
    bob.say(request::Join{ada.match()});
    ada.say(request::Start{});
  }
  std::string order(AdminAction action, const std::string& name, const std::string& value = "") {
    Client& host = world.arrive_as_owner("Host", true);
    std::string code = host.say(request::Admin{{}, action, name, value});
    if (code.empty()) roster = host.last<reply::Roster>();
    return code;
  }

  World world;
  const sign_in::DeviceKey key = sign_in::DeviceKey::generate();
  Client& ada = world.arrive("Ada", key);
  Client& bob = world.arrive("Bob");
  reply::Roster roster;
};

TEST_CASE_METHOD(Evening, "Only the server's owner is in charge, and sees who is there") {
  CHECK(ada.say(request::Admin{{}, AdminAction::kick, "Bob"}) == "not_host");
  order(AdminAction::list, "");
  REQUIRE(roster.rows.size() == 2);
  CHECK(roster.rows[0].device == sign_in::device_tag(key.public_key()));
  CHECK(roster.rows[1].device.empty());
  CHECK(roster.rows[1].table == ada.match());
  for (const auto action :
       {AdminAction::mute, AdminAction::unmute, AdminAction::kick, AdminAction::ban,
        AdminAction::unban, AdminAction::approve, AdminAction::release, AdminAction::rename}) {
    CHECK(order(action, "Nobody", "Somebody") == "no_match");
  }
}

TEST_CASE_METHOD(Evening, "A mute lasts through a restart") {
  order(AdminAction::mute, "ada");
  CHECK(bob.say(request::Chat{"hi"}).empty());
  world.crash();
  Client& back = world.arrive("Ada", key);
  CHECK(back.say(request::Chat{"hi"}) == "muted");
  order(AdminAction::unmute, "Ada");
  CHECK(back.say(request::Chat{"hi"}).empty());
}

TEST_CASE_METHOD(Evening, "A kick takes the seat, and no more") {
  order(AdminAction::kick, "Bob");
  CHECK(bob.last<reply::Error>().code == "kicked");
  CHECK(ada.state().result == Result{Seats::only(0), "forfeit"});
  CHECK_FALSE(world.come_back(bob.token).last<reply::Welcome>().rejoined);
}

TEST_CASE_METHOD(Evening, "A ban is by key, or by address for those with none, and lasts") {
  const bool by_key = GENERATE(true, false);
  const std::string name = by_key ? "Ada" : "Bob";
  order(AdminAction::ban, name);
  CHECK(roster.banned.at(0).name == name);
  CHECK((by_key ? ada : bob).last<reply::Error>().code == "banned");
  CHECK((by_key ? bob : ada).state().result);
  world.crash();
  CHECK(world.connect().sign_in(key, {.name = "Other"}) == (by_key ? "banned" : ""));
  CHECK(world.connect().say(request::Hello{.name = "Another"}) == (by_key ? "" : "banned"));
  order(AdminAction::unban, name);
  world.crash();
  CHECK(world.connect().sign_in(key, {.name = "Other"}).empty());
  CHECK(world.connect().say(request::Hello{.name = "Another"}).empty());
}

TEST_CASE_METHOD(Evening, "A rename takes the seat, the key and the leaderboard row with it") {
  platform::write_file(world.leaderboard("tankwar"), "name,won,played\nAda,3,4\nZed,0,1\n");
  CHECK(order(AdminAction::rename, "Ada", "bob") == "name_taken");
  CHECK(order(AdminAction::rename, "Ada", "Grace").empty());
  CHECK(ada.last<reply::Renamed>().name == "Grace");
  CHECK(bob.last<reply::Table>().seats[0].name == "Grace");
  CHECK(bob.last<reply::Table>().host == "Grace");
  world.advance(1s);
  world.crash();

  Client& back = world.arrive("Ada", key);
  CHECK(back.last<reply::Welcome>().name == "Grace");
  CHECK(back.seat == 0);
  world.come_back(bob.token).say(request::Quit{});
  back.say(request::Leaderboard{{}, TankWar{}});
  const auto board = back.last<reply::Leaderboard>();
  CHECK(board.total == 3);
  CHECK(board.you->won == 4);
  CHECK(world.connect().say(request::Hello{.name = "Grace"}) == "name_taken");
}

TEST_CASE_METHOD(Evening, "A new password keeps out only those who are not here") {
  order(AdminAction::password, "", "sesame");
  ada.say(request::Quit{});
  ada.drop(false);
  CHECK(world.connect().say(request::Hello{.name = "Cy"}) == "bad_password");
  CHECK(world.connect().sign_in(key, {.name = "Ada"}).empty());
}

TEST_CASE("Somebody whom a table's host removes can neither sit nor watch there again") {
  World world;
  const auto key = sign_in::DeviceKey::generate();
  Client& ada = world.arrive("Ada");
  ada.say(create_line("tankwar"));
  const bool keyed = GENERATE(true, false);
  Client& troll = keyed ? world.arrive("Troll", key) : world.arrive("Troll");
  troll.say(request::Join{ada.match()});
  ada.say(request::Remove{1});
  world.crash();
  Client& again = keyed ? world.arrive("Disguise", key) : world.arrive("troll");
  CHECK(again.say(request::Join{ada.match()}) == "barred");
  CHECK(again.say(request::Watch{ada.match()}) == "barred");
  CHECK(world.arrive("Cy").say(request::Join{ada.match()}).empty());
}

TEST_CASE("With plain text turned off, only an encrypted connection is let in") {
  World world([](World& one) { one.settings.tls_only = true; });
  CHECK(world.connect().say(request::Hello{.name = "Ada"}) == "unsupported");
  Client& client = world.connect();
  client.is_encrypted = true;
  CHECK(client.say(request::Hello{.name = "Ada"}).empty());
}

}  // namespace
}  // namespace parlor::test
