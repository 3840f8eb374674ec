// The real client among signals, resizes, and servers that come and go.
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {

TEST_CASE("The screen survives shrinking and growing") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.expect("Q quit");
  const std::string before = terminal.screen();
  terminal.resize(40, 10);
  terminal.expect("too small");
  terminal.resize(160, 50);
  terminal.expect("Q quit");
  terminal.resize(80, 24);
  CHECK(terminal.until([&] { return terminal.screen() == before; }));
}

TEST_CASE("Signals and errors leave the terminal as it was") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  CHECK_FALSE(terminal.is_restored(0ms));
  const int number = GENERATE(SIGINT, SIGTERM, SIGHUP);
  number == SIGINT ? terminal.type(keys::control_c) : terminal.signal(number);
  CHECK(terminal.wait() == 128 + number);
  CHECK(terminal.is_restored());
  CHECK(server_stops(home));

  Terminal failing(home, as_ada({"--replay", "missing"}));
  CHECK(failing.wait() == 1);
  CHECK(failing.is_restored());
  failing.expect("There is no file missing");
}

TEST_CASE("Ctrl-Z gives the shell its terminal, and fg takes it back") {
  const Scratch home;
  Terminal terminal(home, {"sh", "-i"}, {"PS1=ready>", "ENV="});
  terminal.expect("ready>");
  terminal.type("'" + program("parlor").string() + "'" + keys::enter);
  terminal.expect("Play a bot");
  terminal.type(keys::control_z);
  terminal.expect("Stopped");
  terminal.type("stty -a | grep -c -e ' icanon' -e ' echo ' | sed s/^/cooked:/" + keys::enter);
  terminal.expect("cooked:1");
  terminal.type("fg" + keys::enter);
  terminal.expect("Play a bot");
  terminal.type(keys::right);
  CHECK_NOTHROW(terminal.expect("Race to tile 100"));
}

TEST_CASE("Without a usable terminal there is one clear sentence") {
  const Scratch home;
  const Outcome piped = run(home, as_ada());
  CHECK(piped.exit_code == 1);
  CHECK_THAT(piped.output, has("needs a terminal"));
  Terminal terminal(home, as_ada(), {GENERATE("TERM=dumb", "TERM=")});
  CHECK(terminal.wait() == 1);
  terminal.expect("TERM is");
}

TEST_CASE("After SIGKILL nothing is left running, and the next run offers the seats") {
  const Scratch home;
  Terminal killed(home, as_ada());
  start_chutes_for_two(killed);
  killed.type("r");
  killed.expect(dice_total);
  killed.type("r");
  killed.expect("4 re-rolls");
  {
    Terminal second(home, as_ada());
    second.expect("Q quit");
    CHECK_THAT(second.screen(), !has("Take your seat"));
  }
  killed.signal(SIGKILL);
  CHECK(server_stops(home));

  Terminal terminal(home, as_ada());
  terminal.expect("Take your seat again?");
  terminal.type(keys::enter);
  terminal.expect("4 re-rolls");
  terminal.expect(dice_total);
  terminal.expect("Ada's turn");  // Both are back.
  terminal.type("m");
  terminal.expect("Player 2's turn");
}

TEST_CASE("Two windows share one server and one history, which outlast the first") {
  const Scratch home;
  Terminal first(home, as_ada());
  start_chutes_for_two(first);
  const std::string pass = read_contact(home / "share/parlor").value().pass;
  Terminal second(home, as_ada());
  start_chutes_for_two(second);
  first.type("e" + keys::control_y);
  expect_heard(first, "Game ended");
  if (GENERATE(true, false)) {
    first.type("q");
    first.expect("Play a bot");
    first.type("q");
  } else {
    first.signal(SIGKILL);
  }
  REQUIRE(first.wait());

  second.type("r");
  second.expect(dice_total);
  second.type("q");
  second.expect("If all of you stop");
  CHECK_THAT(second.screen(), has("Ada (the host)"));
  CHECK(read_contact(home / "share/parlor").value().pass == pass);
  second.type("\t\t\t" + keys::control_y);
  second.expect("Play a bot");
  second.type("r");
  CHECK(second.until([&] {
    const std::string screen = second.screen();
    return screen.find("Ada and Player 2") != screen.rfind("Ada and Player 2");
  }));
  second.type("q");
  CHECK(server_stops(home));
  CHECK_FALSE(std::filesystem::exists(home / "share/parlor/extra"));
}

TEST_CASE("A local game uses the parlor-server that has the folder, and leaves it running") {
  const Scratch home;
  Server server({"--password", "hush"});
  std::filesystem::create_directory(home / "share");
  std::filesystem::create_directory_symlink(server.data_dir(), home / "share/parlor");
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.type(keys::control_c);
  REQUIRE(terminal.wait());
  Peer bo(server.address());
  bo.send(request::Hello{.name = "Bo", .password = "hush"});
  bo.send(request::Status{});
  CHECK(bo.expect<reply::Status>().playing == 1);
}

TEST_CASE("A bad contact or settings file does not stop a local game") {
  const Scratch home;
  const Server stranger;
  std::filesystem::create_directories(home / "share/parlor");
  std::filesystem::create_directories(home / "config/parlor");
  SECTION("Another server has the contact's port") {
    write_contact(home / "share/parlor", {stranger.address(), "stale"});
  }
  SECTION("The contact is damaged") {
    platform::write_file(home / "share/parlor/contact.json", "{");
  }
  SECTION("The settings are") {
    platform::write_file(home / "config/parlor/server.conf", "port = many\n");
  }
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  CHECK(read_contact(home / "share/parlor").value().address.port != stranger.address().port);
}

TEST_CASE("A seat that 1.0 remembered in an extra folder is taken again") {
  const Scratch home;
  const Path extra = home / "share/parlor/extra/2";
  std::filesystem::create_directories(extra);
  std::filesystem::copy(source_file("tests/fixtures/1.0/parlor.db"), extra);
  json::Document document;
  const json::Node& unfinished =
      document.parse(contents(source_file("tests/fixtures/1.0/unfinished.json")));
  const std::string token(*unfinished.find("token")->as<std::string_view>());
  std::filesystem::create_directories(home / "state/parlor/seats");
  platform::write_file(home / "state/parlor/seats/1.json",
                       R"({"host":"127.0.0.1","port":40001,"password":"","data_dir":")" +
                           extra.string() +
                           R"(","open_to_lan":false,"lan_name":"","game":"Chutes & Ladders",)"
                           R"("people":[{"name":"Ada","token":")" +
                           token + R"("}]})");
  Terminal terminal(home, as_ada());
  terminal.expect("Take your seat again?");
  terminal.type(keys::enter);
  CHECK_NOTHROW(terminal.expect(dice_total));
}

TEST_CASE("Giving up an offered seat finishes its game") {
  const Scratch home;
  Terminal interrupted(home, as_ada());
  start_chutes_for_two(interrupted);
  interrupted.type(keys::control_c);
  REQUIRE(interrupted.wait());

  Terminal terminal(home, as_ada());
  terminal.expect("Take your seat again?");
  terminal.type(keys::control_y);
  REQUIRE(terminal.until([&] {
    return std::filesystem::exists(home / "share/parlor/leaderboards/chutes.csv") &&
           !read_contact(home / "share/parlor") && terminal.shows("Play a bot");
  }));
  terminal.type("r");
  terminal.expect("Ada and Player 2");
  CHECK_THAT(terminal.screen(), has("nobody"));
  CHECK_FALSE(std::filesystem::exists(home / "state/parlor/seats/1.json"));
}

TEST_CASE("A server that is absent, or goes and comes back, gets a plain message") {
  const Scratch home;
  Server server;
  const auto command = as_ada({"--connect", server.address().text()});
  Peer bo(server.address(), "Bo");
  bo.send(R"({"type":"create","game":"tankwar","options":{"turn_seconds":0}})");
  Terminal terminal(home, command);
  terminal.expect("1 seat free");
  terminal.type(keys::enter);
  terminal.expect("Waiting for Bo to start");
  terminal.type("thello, 世界" + keys::enter);
  CHECK(bo.expect<reply::Chat>().text == "hello, 世界");
  bo.send(request::Start{});
  terminal.expect("Your turn");

  server.kill();
  terminal.expect("Trying to rejoin");
  const Scratch elsewhere;
  Terminal late(elsewhere, command);
  late.expect("No Parlor server answers");

  server.start();
  terminal.expect_gone("Trying to rejoin");
  terminal.expect("Bo is away");
}

}  // namespace parlor::test
