// The real client among signals, resizes, and servers that come and go.
#include <csignal>
#include <fstream>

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
  CHECK(server_has_stopped(home));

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
  Terminal terminal(home, as_ada(), {GENERATE("TERM=dumb", "TERM=no-such-terminal")});
  CHECK(terminal.wait() == 1);
  terminal.expect("TERM is");
}

TEST_CASE("After SIGKILL nothing is left running, and the next run offers the seats") {
  const Scratch home;
  Terminal killed(home, as_ada());
  start_chutes_for_two(killed);
  killed.type("r");
  killed.expect("Space move");
  killed.type("r");
  killed.expect("4 re-rolls");
  {
    Terminal second(home, as_ada());
    second.expect("Q quit");
    CHECK_THAT(second.screen(), !has("Take your seat"));
  }
  killed.signal(SIGKILL);
  CHECK(eventually([&] { return server_has_stopped(home); }));

  Terminal terminal(home, as_ada());
  terminal.expect("Take your seat again?");
  terminal.type(keys::enter);
  terminal.expect("4 re-rolls");
  terminal.expect("Space move");
  terminal.type("m");
  terminal.expect("Player 2's turn");
}

Path children_of(const Terminal& client) {
  const std::string pid = std::to_string(client.pid());
  return "/proc/" + pid + "/task/" + pid + "/children";
}

void crash_server_of(const Terminal& client) {
  int server = 0;
  std::ifstream(children_of(client)) >> server;
  REQUIRE(server > 0);
  ::kill(server, SIGKILL);
}

TEST_CASE("A server of our own is started again after a crash, three times", "[children]") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.type("r");
  terminal.expect("Space move");
  if (!std::filesystem::exists(children_of(terminal))) {
    return skip("this system does not list a process's children.");
  }
  for (int rerolls = 4; rerolls > 1; --rerolls) {
    crash_server_of(terminal);
    terminal.expect("Trying to rejoin");
    terminal.expect_gone("Trying to rejoin");
    terminal.type("r");
    terminal.expect(std::to_string(rerolls) + " re-rolls");
  }
  crash_server_of(terminal);
  terminal.expect("You are no longer at the table");
}

TEST_CASE("Giving up an offered seat finishes its game") {
  const Scratch home;
  Terminal interrupted(home, as_ada());
  start_chutes_for_two(interrupted);
  interrupted.type(keys::control_c);
  REQUIRE(interrupted.wait());

  Terminal terminal(home, as_ada());
  terminal.expect("Take your seat again?");
  terminal.type("g");
  REQUIRE(terminal.until([&] {
    return std::filesystem::exists(home / "share/parlor/leaderboards/chutes.csv") &&
           server_has_stopped(home) && terminal.shows("Play a bot");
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

TEST_CASE("A guest finds a host on the LAN, and the host is asked before stopping it",
          "[namespaces]") {
  const Scratch home;
  const Scratch guest_home;
  if (run(home, {"unshare", "-rn", "ip", "link", "set", "lo", "up"}).exit_code != 0) {
    return skip("network namespaces are not allowed here.");
  }
  // With no fixed port, a server that is started again must be told which it had.
  std::filesystem::create_directories(home / "config/parlor");
  platform::write_file(home / "config/parlor/server.conf", "port = 0\n");
  Terminal host(home, {"unshare", "-rn", "sh", "-c", R"(ip link set lo up && exec "$0" --name Ada)",
                       program("parlor")});
  host.expect("Play a bot");
  host.type("h\tDen\thush" + keys::enter);
  host.expect("You are hosting");
  host.type("c1" + keys::enter);
  host.expect("open seat");

  Terminal guest(guest_home, {"nsenter", "--preserve-credentials", "-U", "-n", "-t",
                              std::to_string(host.pid()), program("parlor"), "--name", "Bo"});
  guest.expect("Play a bot");
  guest.type("j");
  guest.expect("Den");
  guest.type(keys::enter);
  guest.expect("needs a password");
  guest.type("hush" + keys::enter);
  guest.expect("1 seat free");
  guest.type(keys::enter);
  host.expect("Bo sits down");
  host.type(keys::enter);
  guest.expect("Your turn");
  if (std::filesystem::exists(children_of(host))) {
    crash_server_of(host);
    guest.expect("Trying to rejoin");
    guest.expect_gone("Trying to rejoin");
  } else {
    skip("the crash, as this system does not list a process's children.");
  }
  guest.type("qy");
  host.expect("Ada wins");

  guest.expect("Ada wins");
  guest.type("p");
  host.expect("A rematch is open");
  host.type("p");
  guest.expect("Ada sits down");
  guest.type(keys::up + "x");
  host.expect("removed you");
  host.type(keys::enter + "q");
  host.expect("Stop the server?");
  host.type("y");
  CHECK_NOTHROW(guest.expect("The server has shut down"));
}

}  // namespace parlor::test
