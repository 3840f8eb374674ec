// Coming, going and coming back.
#include "protocol/text.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

Presence presence_of(const Client& client, Seat seat) {
  return client.last<reply::Table>().seats.at(seat).presence;
}

TEST_CASE("The first line must be a good hello") {
  World world([](World& one) { one.settings.password = "sesame"; });
  world.connect().say(request::Hello{.name = "Ada", .password = "sesame"});
  const auto [line, code, closes] = GENERATE(table<std::string, std::string, bool>({
      {"POST / HTTP/1.1", "bad_message", true},
      {R"({"type":"start"})", "hello_first", true},
      {R"({"type":"howdy"})", "hello_first", true},
      {R"({"type":"hello","protocol":2,"name":"Bob"})", "bad_protocol", true},
      {R"({"type":"hello","protocol":1,"name":"Bob"})", "bad_password", true},
      {R"({"type":"hello","protocol":1,"name":"Bob","password":"sesam"})", "bad_password", true},
      {R"({"type":"hello","protocol":1,"name":"Bob","token":""})", "bad_password", true},
      {R"({"type":"hello","protocol":1,"name":"ADA","password":"sesame"})", "name_taken", false},
      {R"({"type":"hello","protocol":1,"name":"\u202e!","password":"sesame"})", "bad_name", false},
      {R"({"type":"hello","protocol":1,"name":"Bob","password":"sesame"})", "", false},
  }));
  Client& client = world.connect();
  CHECK(client.say(line) == code);
  CHECK(client.closed == closes);
}

TEST_CASE("A table is created, joined by its code in any case, and started when full") {
  World world;
  Client& ada = world.arrive("Ada");
  Client& bob = world.arrive("Bob");
  CHECK(ada.say(R"({"type":"create","game":"tankwar","options":{"players":1}})") == "bad_options");
  CHECK(ada.say(create_line("chutes", R"(,"turn_seconds":0.001)")) == "bad_options");
  ada.say(R"({"type":"create","game":"chutes","options":{"players":3},"seat":1})");
  CHECK(ada.last<reply::Joined>().seat == 1);
  CHECK(bob.say(request::Join{"none"}) == "no_match");
  CHECK(bob.say(request::Join{ada.match(), 1}) == "no_seat");
  bob.say(request::Join{ascii_lower(ada.match())});
  CHECK(bob.last<reply::Joined>().seat == 0);
  CHECK(ada.say(request::Start{}) == "not_ready");

  ada.say(request::AddBot{Level::hard});
  CHECK(bob.last<reply::Table>().seats[2].name == "Hard bot");
  ada.say(request::Remove{2});
  CHECK(world.hired.empty());
  ada.say(request::Remove{0});
  CHECK(bob.last<reply::Left>().reason == LeaveReason::removed);

  ada.say(request::AddBot{Level::easy});
  ada.say(request::AddBot{Level::easy});
  CHECK(ada.last<reply::Table>().seats[2].name == "Easy bot 2");
  CHECK(world.arrive("Cy").say(request::Join{ada.match()}) == "no_seat");
  ada.say(request::Start{});
  CHECK(world.come_back(world.hired.begin()->first).state().seq == 0);

  ada.say(request::Quit{});  // Nobody is left to play for.
  CHECK(world.hired.empty());
  CHECK(world.lobby().status().tables == 0);
}

TEST_CASE("The list of tables is live, open ones first") {
  World world;
  Client& eve = world.arrive("Eve");
  eve.say(request::Browse{});
  CHECK(eve.last<reply::Tables>().total == 0);
  world.arrive("Cy").say(create_line("zapper"));
  auto [ada, bob] = world.start(create_line("tankwar"));
  world.advance(1s);
  const auto rows = eve.last<reply::Tables>().rows;
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].players == std::vector<std::string>{"Cy", ""});
  CHECK(rows[1].phase == Phase::playing);
  ada.say(request::End{});
  world.advance(1s);
  CHECK(eve.last<reply::Tables>().total == 1);
  CHECK(eve.all<reply::Tables>().size() == 3);
}

TEST_CASE("Another person inherits the host's role") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(R"({"type":"create","game":"chutes","options":{"players":3}})");
  world.arrive("Robot", true).say(request::Join{ada.match()});
  Client& bob = world.arrive("Bob");
  bob.say(request::Join{ada.match()});
  if (GENERATE(false, true)) ada.say(request::Start{});

  SECTION("for good when the host quits") {
    ada.say(request::Quit{});
    CHECK(ada.last<reply::Left>().reason == LeaveReason::quit);
    CHECK(bob.last<reply::Table>().host == "Bob");
    CHECK(bob.say(request::End{}).empty());
  }
  SECTION("for as long as the host is away") {
    ada.drop();
    CHECK(bob.last<reply::Table>().host == "Bob");
    world.come_back(ada.token);
    CHECK(bob.last<reply::Table>().host == "Ada");
  }
}

TEST_CASE("An absent player's seat waits for its token") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  const std::string move = R"({"type":"move","action":"right","seq":1})";
  bob.drop();
  CHECK(presence_of(ada, 1) == Presence::away);
  world.advance(10s);
  CHECK(ada.state().seq == 1);
  CHECK(world.arrive("Eve").say(request::Join{ada.match()}) == "no_seat");

  Client& back = world.come_back(bob.token);
  CHECK(back.last<reply::Welcome>().name == "Bob");
  CHECK(back.last<reply::Joined>().seat == 1);
  CHECK(presence_of(ada, 1) == Presence::here);
  CHECK(back.say(move).empty());

  // Again, with the old socket still open, and with the same command.
  Client& again = world.come_back(bob.token);
  CHECK(back.last<reply::Error>().code == "replaced");
  back.drop();
  CHECK(presence_of(ada, 1) == Presence::here);
  CHECK(again.state().waiting == Seats::only(0));
  CHECK(again.say(move) == "not_your_turn");
  ada.say(move);
  CHECK(again.say(move) == "stale");
  CHECK(again.state().seq == 2);
  CHECK(world.lobby().status().players == 2);
}

TEST_CASE("The host cannot remove a player who has had no time to come back") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar", R"(,"turn_seconds":0)"));
  world.crash();
  Client& host = world.come_back(ada.token);
  world.advance(59s);
  CHECK(host.say(request::Remove{1}) == "illegal");
  world.advance(1s);
  host.say(request::Remove{1});
  CHECK(host.state().result == Result{Seats::only(0), "forfeit"});
}

TEST_CASE("A spectator can sit down just as the last player's seat runs out") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(create_line("tankwar"));
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  ada.drop();
  world.settings.return_seconds = 0;  // Overdue, but its alarm has not rung.
  CHECK(eve.say(request::Join{ada.match()}).empty());
  world.advance(1min);
  CHECK(eve.last<reply::Table>().host == "Eve");
  CHECK(eve.last<reply::Table>().watchers == 0);
}

TEST_CASE("With every player away a match pauses, and in the end expires") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes"));
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  world.advance(3s);
  ada.drop();
  bob.drop();
  CHECK(eve.last<reply::Clock>().paused);
  CHECK(eve.say(request::End{}) == "not_host");
  world.advance(29min);
  CHECK(eve.state().seq == 0);

  SECTION("a return resumes it") {
    CHECK(world.come_back(bob.token).state().deadline_ms == 7000);
    CHECK(eve.last<reply::Clock>().deadline_ms == 7000);
  }
  SECTION("expiry") {
    world.advance(1min);
    CHECK(eve.state().result == Result{{}, "expired"});
    CHECK(world.come_back(bob.token).state().result);
  }
}

TEST_CASE("A rematch brings the same people and bots to the same seats") {
  World world;
  Client& ada = world.arrive("Ada");
  Client& bob = world.arrive("Bob");
  ada.say(R"({"type":"create","game":"zapper","options":{"players":3,"bugs":7}})");
  ada.say(request::AddBot{Level::hard});
  bob.say(request::Join{ada.match()});
  ada.say(request::Start{});
  const auto first = ada.view<Zapper>();
  CHECK(bob.say(request::Rematch{}) == "not_ready");
  ada.say(request::End{});

  bob.say(request::Rematch{});
  CHECK(ada.last<reply::Table>().rematch == bob.match());
  ada.say(request::Rematch{});
  CHECK(bob.say(request::Start{}).empty());
  CHECK(bob.seat == 2);
  CHECK(ada.last<reply::Table>().seats[1].level == Level::hard);
  CHECK(ada.view<Zapper>().bugs.size() == 7);
  CHECK(ada.view<Zapper>().bugs != first.bugs);
  CHECK(world.lobby().status().tables == 1);
}

TEST_CASE("Chat reaches the table, as plain text and at a sane rate") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  CHECK(ada.say(request::Chat{"\x1b[2J"}) == "bad_message");
  CHECK(ada.say(request::Chat{"a\nb"}) == "bad_message");
  CHECK(ada.say(request::Chat{std::string(301, 'x')}) == "bad_message");
  for (int count = 0; count < 10; ++count) ada.say(request::Chat{"gg 🐞"});
  CHECK(ada.say(request::Chat{"more"}) == "too_fast");
  CHECK(bob.all<reply::Chat>().size() == 10);
  CHECK(bob.last<reply::Chat>().from == "Ada");
  CHECK(bob.state().seq == 0);
  Client& again = world.come_back(ada.token);
  CHECK(again.say(request::Chat{"more"}) == "too_fast");
  world.advance(1s);
  CHECK(again.say(request::Chat{"more"}).empty());
}

TEST_CASE("Limits refuse what is past them") {
  World world;
  const auto quota = std::make_shared<server::AddressQuota>();
  const auto guest = [&](const std::string& name) -> Client& {
    Client& client = world.connect(quota);
    client.say(request::Hello{.name = name});
    return client;
  };

  SECTION("tables and spectators") {
    world.settings.max_tables = 2;
    world.settings.max_tables_per_address = world.settings.max_spectators = 1;
    Client& ada = guest("Ada");
    ada.say(create_line("chutes"));
    CHECK(guest("Bob").say(create_line("chutes")) == "limit");
    CHECK(world.arrive("Cy").say(create_line("chutes")).empty());
    CHECK(world.arrive("Di").say(create_line("chutes")) == "limit");
    CHECK(world.arrive("Eve").say(request::Watch{ada.match()}).empty());
    CHECK(world.arrive("Fay").say(request::Watch{ada.match()}) == "limit");
  }
  SECTION("bots") {
    world.settings.max_bots = 8;
    Client& ada = guest("Ada");
    ada.say(R"({"type":"create","game":"chutes","options":{"players":4}})");
    for (const char* code : {"", "", "limit"}) CHECK(ada.say(request::AddBot{}) == code);
    ada.say(request::Remove{1});
    CHECK(ada.say(request::AddBot{}).empty());
  }
  SECTION("hellos and questions, however many connections they come on") {
    std::string code;
    for (int count = 0; count < 300; ++count) {
      Client& client = guest(std::to_string(count));
      for (int asked = 0; asked < 7; ++asked) code = client.say(request::History{});
    }
    CHECK(code == "too_fast");
    CHECK(guest("Ada").last<reply::Error>().code == "too_fast");
  }
  SECTION("the rate of new tables") {
    Client& ada = guest("Ada");
    for (int count = 0; count < 100; ++count) {
      REQUIRE(ada.say(create_line("tankwar")).empty());
      ada.say(request::Quit{});
    }
    CHECK(ada.say(create_line("tankwar")) == "too_fast");
  }
  SECTION("wrong guesses, which do not keep a seated player out") {
    Client& ada = guest("Ada");
    ada.say(create_line("tankwar"));
    world.settings.password = "sesame";
    const auto guess = [&](const std::string& word) {
      return world.connect(quota).say(request::Hello{.name = "Bob", .password = word});
    };
    for (int count = 0; count < 20; ++count) REQUIRE(guess("wrong") == "bad_password");
    CHECK(guess("sesame") == "too_fast");
    CHECK(world.connect(quota).say(request::Hello{.token = ada.token}).empty());
    world.advance(3s);
    CHECK(guess("sesame").empty());
  }
  SECTION("refused commands, but never legal play") {
    auto [ada, bob] = world.start(endless_tankwar);
    for (int turn = 0; turn < 2500; ++turn) {
      ada.say(R"({"type":"move","action":"left"})");
      ada.say(request::Roll{});
      bob.say(R"({"type":"move","action":"left"})");
    }
    CHECK(ada.state().seq == 2500);
    for (int count = 0; count < 2001; ++count) ada.say(request::Roll{});
    CHECK(ada.closed);
    CHECK(ada.last<reply::Error>().code == "too_fast");
  }
}

TEST_CASE("A thousand abandoned tables leave nothing behind") {
  World world;
  const std::string way = GENERATE("never started", "no-show", "dead link", "everybody quits");
  CAPTURE(way);
  for (int count = 0; count < 1000; ++count) {
    Client& host = world.arrive("Host " + std::to_string(count));
    Client& guest = world.arrive("Guest " + std::to_string(count));
    host.say(create_line("tankwar", R"(,"seed":1)"));
    if (way != "no-show") guest.say(request::Join{host.match()});
    if (way == "dead link" || way == "everybody quits") host.say(request::Start{});
    for (Client* client : {&host, &guest}) {
      if (way == "everybody quits") client->say(request::Quit{});
      client->drop(way == "dead link");
    }
    world.forget_closed_clients();
  }
  CHECK(world.lobby().status().tables == (way == "everybody quits" ? 0 : 1000));
  world.advance(31min);
  const reply::Status status = world.lobby().status();
  CHECK(std::array{status.tables, status.timers, status.players} == std::array{0, 0, 0});
  CHECK(world.store().tables().empty());
}

}  // namespace
}  // namespace parlor::test
