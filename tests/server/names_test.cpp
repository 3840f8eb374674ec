// A name is its player's.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

using sign_in::DeviceKey;

struct Devices {
  World world;
  const DeviceKey laptop = DeviceKey::generate();
  const DeviceKey phone = DeviceKey::generate();
};

TEST_CASE_METHOD(Devices, "The first key to use a name owns it, through a restart") {
  platform::write_file(world.leaderboard("tankwar"), "name,won,played\nAda,3,4\n");
  world.arrive("Ada", laptop).drop();
  world.arrive("Bob", laptop).drop();
  world.crash();
  for (const char* name : {"Ada", " ADA ", "bob"}) {
    CHECK(world.connect().say(request::Hello{.name = name}) == "name_taken");
    CHECK(world.connect().say(request::Hello{.name = name, .bot = true}) == "name_taken");
    CHECK(world.connect().sign_in(phone, {.name = name}) == "name_owned");
  }
  Client& ada = world.arrive("Ada", laptop);
  ada.say(request::Leaderboard{{}, TankWar{}});
  CHECK(ada.last<reply::Leaderboard>().you->won == 3);
}

TEST_CASE_METHOD(Devices, "A key brings its player back to the seat, and no token does") {
  Client& ada = world.arrive("Ada", laptop);
  ada.say(create_line("chutes"));
  world.arrive("Bob").say(request::Join{ada.match()});
  ada.say(request::Start{});
  CHECK(ada.last<reply::Welcome>().token.empty());
  world.settings.password = "new since then";
  world.crash();
  CHECK(world.connect().say(request::Hello{.name = "Ada", .token = ada.token}) == "bad_password");

  Client& back = world.arrive("ada", laptop);
  CHECK(back.last<reply::Welcome>().rejoined);
  CHECK(back.say(request::Roll{}).empty());
  CHECK(world.arrive("Ada", laptop).state().seq == 1);
  CHECK(back.last<reply::Error>().code == "replaced");
}

TEST_CASE_METHOD(Devices, "Nobody takes the name of a player with no key who is away in mid-game") {
  auto [ada, bob] = world.start(create_line("tankwar"));
  bob.drop();
  world.crash();
  CHECK(world.connect().say(request::Hello{.name = "Bob"}) == "name_taken");
  CHECK(world.connect().sign_in(phone, {.name = "Bob"}) == "name_taken");

  SECTION("until it is over") {
    world.come_back(ada.token).say(request::Quit{});
    CHECK(world.connect().say(request::Hello{.name = "Bob"}).empty());
  }
  SECTION("and its token, given with a key, hands the seat to that key") {
    Client& back = world.connect();
    back.sign_in(laptop, {.name = "Bob", .token = bob.token});
    CHECK(back.seat == 1);
    back.drop();
    CHECK(world.connect().say(request::Hello{.name = "Bob", .token = bob.token}) == "name_taken");
    CHECK(world.arrive("Bob", laptop).seat == 1);
  }
}

TEST_CASE_METHOD(Devices, "A proof holds for one hello on one connection to one server") {
  Client& ada = world.connect();
  ada.channel = "hers";
  ada.say(request::Challenge{});
  sign_in::Statement statement{"fingerprint", "hers", ada.last<reply::Challenge>().nonce,
                               laptop.public_key(), "Ada"};
  request::Hello hello{
      .name = "Ada", .key = laptop.public_key(), .signature = laptop.sign(statement)};

  SECTION("not replayed") {
    CHECK(ada.say(hello).empty());
    CHECK(world.connect().say(hello) == "bad_proof");
    Client& eve = world.connect();
    eve.channel = "hers";
    eve.say(request::Challenge{});
    CHECK(eve.say(hello) == "bad_proof");
  }
  SECTION("not if it was made for anything else") {
    using sign_in::Statement;
    statement.*GENERATE(&Statement::server, &Statement::channel, &Statement::nonce,
                        &Statement::name) = "other";
    hello.signature = laptop.sign(statement);
    CHECK(ada.say(hello) == "bad_proof");
    CHECK(ada.closed);
  }
  SECTION("not by another key") {
    hello.signature = phone.sign(statement);
    CHECK(ada.say(hello) == "bad_proof");
  }
}

TEST_CASE_METHOD(Devices, "A device gives the password once, until it changes") {
  world.settings.password = "sesame";
  CHECK(world.connect().sign_in(laptop, {.name = "Ada"}) == "bad_password");
  CHECK(world.connect().sign_in(laptop, {.name = "Ada", .password = "wrong"}) == "bad_password");
  CHECK(world.connect().sign_in(laptop, {.name = "Ada", .password = "sesame"}).empty());
  world.crash();
  CHECK(world.connect().sign_in(laptop, {.name = "Ada"}).empty());
  CHECK(world.connect().sign_in(phone, {.name = "Ada"}) == "bad_password");
  world.settings.password = "another";
  CHECK(world.connect().sign_in(laptop, {.name = "Ada"}) == "bad_password");
}

TEST_CASE_METHOD(Devices, "A second device is added with a code that nobody sends") {
  Client& ada = world.arrive("Ada", laptop);
  const sign_in::CodeAgreement agreement;
  ada.say(request::AddDevice{agreement.share()});
  const std::string code = agreement.code(ada.last<reply::AddDevice>().share).value();
  const auto attempt = [&](const DeviceKey& device, const std::string& digits) {
    return world.connect().sign_in(device, {.name = "Ada"}, digits);
  };
  CHECK(code.size() == 6);
  CHECK(attempt(phone, "wrong") == "bad_code");

  SECTION("once") {
    CHECK(attempt(phone, code).empty());
    CHECK(attempt(DeviceKey::generate(), code) == "bad_code");
    CHECK(attempt(phone, "").empty());
    CHECK(attempt(laptop, "").empty());
  }
  SECTION("for two minutes") {
    world.advance(2min);
    CHECK(attempt(phone, code) == "bad_code");
  }
  SECTION("and not after five wrong ones") {
    for (int count = 0; count < 4; ++count) attempt(phone, "wrong");
    CHECK(attempt(phone, code) == "bad_code");
  }
  SECTION("by somebody who owns the name") {
    CHECK(world.arrive("Bob").say(request::AddDevice{agreement.share()}) == "unsupported");
    CHECK(ada.say(request::AddDevice{std::string(64, '0')}) == "bad_message");
  }
}

TEST_CASE_METHOD(Devices, "A lost key is replaced by the host, in mid-game too") {
  Client& host = world.arrive_as_owner("Host", false);
  Client& ada = world.arrive("Ada", laptop);
  ada.say(R"({"type":"create","game":"zapper"})");
  ada.say(request::Start{});
  ada.drop();
  Client& again = world.connect();
  CHECK(again.sign_in(phone, {.name = "Ada"}) == "name_owned");
  const std::string tag = sign_in::device_tag(phone.public_key());
  CHECK_THAT(again.last<reply::Error>().message, has(tag) && has("ask the host"));
  CHECK_THAT(host.last<reply::Notice>().message, has(tag) && has("Ada"));

  const bool approves = GENERATE(true, false);
  if (approves) {
    world.connect().sign_in(DeviceKey::generate(), {.name = "Ada"});
    CHECK(host.say(request::Admin{{}, AdminAction::approve, "Ada"}) == "bad_options");
    CHECK(host.say(request::Admin{{}, AdminAction::approve, "Ada", tag}).empty());
  } else {
    CHECK(host.say(request::Admin{{}, AdminAction::release, "ada"}).empty());
    CHECK(world.connect().say(request::Hello{.name = "Ada"}) == "name_taken");
  }
  CHECK(again.sign_in(phone, {.name = "Ada"}).empty());
  CHECK(again.seat == 0);
  CHECK(world.connect().sign_in(laptop, {.name = "Ada"}) == (approves ? "" : "name_owned"));
}

TEST_CASE_METHOD(Devices, "A seat that is kept for a player does not go with their old name") {
  Client& ada = world.arrive("Ada", laptop);
  Client& bob = world.arrive("Bob");
  bob.say(request::Invite{"Ada"});
  Client& host = world.arrive_as_owner("Host", true);
  REQUIRE(host.say(request::Admin{{}, AdminAction::rename, "Ada", "Zoe"}).empty());
  CHECK(world.arrive("Ada", phone).say(request::Join{bob.match()}) == "no_seat");
  CHECK(ada.say(request::Join{bob.match()}).empty());
}

TEST_CASE("Wrong guesses are limited from the server's own machine, and stale tokens are none") {
  World world([](World& one) { one.settings.password = "sesame"; });
  const auto quota =
      GENERATE(std::shared_ptr<server::AddressQuota>(), std::make_shared<server::AddressQuota>());
  const auto hello = [&](int number, const std::string& password) {
    return world.connect(quota).say(
        request::Hello{.name = std::to_string(number), .password = password, .token = "stale"});
  };
  for (int number = 0; number < 40; ++number) REQUIRE(hello(number, "sesame").empty());
  for (int count = 0; count < 20; ++count) REQUIRE(hello(40, "wrong") == "bad_password");
  CHECK(hello(40, "sesame") == "too_fast");
  CHECK(hello(40, "pass").empty());
}

}  // namespace
}  // namespace parlor::test
