// The user's own server behind the real client: opened to the LAN, and crashing.
#include <csignal>
#include <fstream>

#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/children.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

void crash_server_of(const Terminal& client) {
  REQUIRE(eventually([&] { return children_of(client.pid()).size() == 1; }));
  ::kill(children_of(client.pid()).at(0), SIGKILL);
}

TEST_CASE("The user's server is started again after a crash, three times") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.type("r");
  terminal.expect(dice_total);
  for (int rerolls = 4; rerolls > 1; --rerolls) {
    crash_server_of(terminal);
    terminal.expect_to_pass("Trying to rejoin");
    terminal.type("r");
    terminal.expect(std::to_string(rerolls) + " re-rolls");
  }
  crash_server_of(terminal);
  terminal.expect("You are no longer at the table");
}

TEST_CASE("Two windows both get their server back, and neither keeps a zombie") {
  const Scratch home;
  Terminal first(home, as_ada());
  start_chutes_for_two(first);
  Terminal second(home, as_ada());
  start_chutes_for_two(second);
  crash_server_of(first);
  for (Terminal* window : {&first, &second}) {
    window->expect_to_pass("Trying to rejoin");
    window->type("r");
    window->expect(dice_total);
    window->type("q\t\t\t" + keys::control_y);
    window->expect("Play a bot");
  }
  CHECK(eventually(
      [&] { return children_of(first.pid()).empty() && children_of(second.pid()).empty(); }));
}

TEST_CASE("Hosting shows guests nothing of a private game, which goes on afterwards") {
  const Switch network;
  const Machine den(network, 1);
  Terminal local(den.home(), den.inside(as_ada()));
  start_chutes_for_two(local);
  local.type("e" + keys::control_y);
  expect_heard(local, "Game ended");
  local.type("p");
  local.expect("Ada's turn");
  CHECK_THROWS(Peer({den.address()}, "Bo"));

  Terminal host(den.home(), den.inside(as_ada()));
  host.expect("Play a bot");
  host.type("h\tDen" + keys::enter);
  host.expect("You are hosting");
  {
    Terminal late(den.home(), den.inside({program("parlor"), "--name", "Cy"}));
    late.expect("Play a bot");
    late.type("h\tAttic\thush" + keys::enter);
    late.expect("is hosting \"Den\" already");
    late.type(keys::enter);
    late.expect_gone("That did not work");
    late.type(keys::escape);
    late.expect("Play a bot");
    late.type("h\tAttic" + keys::enter);
    late.expect("hosting already, as Den, and stays open with no password");
  }
  Peer bo({den.address()}, "Bo");
  bo.send(request::Browse{});
  CHECK(bo.expect<reply::Tables>().total == 0);
  bo.send(request::History{});
  CHECK(bo.expect<reply::History>().total == 0);
  host.type("r");
  host.expect("Ada and Player 2");

  host.type("q");
  host.expect("You are hosting");
  host.type("q");
  host.expect("disconnects 1 guest,");
  host.type(keys::control_y);
  CHECK(bo.expect<reply::Notice>().code == code::shutdown);
  CHECK(bo.closes());
  local.type("r");
  local.expect(dice_total);
}

// Whether the machine is hosting, and lets in only those who know this password.
bool needs_password(const Machine& machine, const std::string& password) {
  Peer stranger({machine.address()});
  stranger.send(request::Hello{.name = "Eve"});
  Peer guest({machine.address()});
  guest.send(request::Hello{.name = "Bo", .password = password});
  guest.expect<reply::Welcome>();
  return std::holds_alternative<reply::Error>(stranger.next());
}

void host_den_with_password(Terminal& host) {
  host.expect("Play a bot");
  host.type("h\tDen\thush" + keys::enter);
  host.expect("You are hosting, with a password");
}

void seat_ada_at_open_table(Terminal& host) {
  host.expect("Play a bot");
  host.type("1p\t\to" + keys::enter);
  host.expect("open seat");
}

TEST_CASE("Ctrl-C asks a host first, and every way of hosting again has the password") {
  const Switch network;
  const Machine den(network, 1);
  const std::string way = GENERATE("form", "set-up", "seat");
  {
    Terminal host(den.home(), den.inside(as_ada()));
    host_den_with_password(host);
    if (way != "form") {
      host.type(way == "seat" ? "c1" + keys::enter : "l");
      host.expect(way == "seat" ? "open seat" : "Win %");
    }
    host.type(keys::control_c);
    host.expect("Leaving disconnects");
    CHECK(needs_password(den, "hush"));
    host.signal(SIGTERM);
    REQUIRE(host.wait());
    REQUIRE(server_stops(den.home()));
  }
  using std::filesystem::perms;
  CHECK(status(den.home() / "state/parlor/hosting.json").permissions() ==
        (perms::owner_read | perms::owner_write));

  Terminal host(den.home(), den.inside(as_ada()));
  if (way == "set-up") {
    seat_ada_at_open_table(host);
  } else {
    host.expect(way == "seat" ? "Take your seat" : "Play a bot");
    host.type((way == "seat" ? "" : "h") + keys::enter);
    host.expect(way == "seat" ? "open seat" : "Lobby of Den");
  }
  CHECK(needs_password(den, "hush"));
  crash_server_of(host);
  host.expect_to_pass("Trying to rejoin");
  CHECK(needs_password(den, "hush"));
}

TEST_CASE("A window that does not know the password never opens the server again") {
  const Switch network;
  const Machine den(network, 1);
  if (GENERATE(true, false)) {
    std::filesystem::create_directories(den.home() / "state/parlor");
    platform::write_file(den.home() / "state/parlor/hosting.json",
                         R"({"name":"","password":"an old one"})");
  }
  auto server = den.start_server({"--password", "hush"});
  {
    Terminal window(den.home(), den.inside(as_ada()));
    seat_ada_at_open_table(window);
    server.reset();
    window.expect_to_pass("Trying to rejoin");
    CHECK_THROWS(Peer({den.address()}));
  }
  Terminal next(den.home(), den.inside(as_ada()));
  next.expect("Take your seat");
  next.type(keys::enter);
  next.expect("open seat");
  CHECK_THROWS(Peer({den.address()}));
}

TEST_CASE("A password that matched a running server's is remembered too") {
  const Switch network;
  const Machine den(network, 1);
  {
    const auto server = den.start_server({"--password", "hush"});
    Terminal host(den.home(), den.inside(as_ada()));
    host_den_with_password(host);
  }
  Terminal host(den.home(), den.inside(as_ada()));
  seat_ada_at_open_table(host);
  CHECK(needs_password(den, "hush"));
}

TEST_CASE("A damaged memory of the password stops hosting until it is set again") {
  const Switch network;
  const Machine den(network, 1);
  std::filesystem::create_directories(den.home() / "state/parlor");
  platform::write_file(den.home() / "state/parlor/hosting.json", R"({"name":"Den","passw)");
  Terminal host(den.home(), den.inside(as_ada()));
  host.expect("Play a bot");
  host.type("1p\t\to" + keys::enter);
  host.expect("cannot be read");
  CHECK_THROWS(Peer({den.address()}));

  Terminal second(den.home(), den.inside(as_ada()));
  second.expect("Play a bot");
  second.type("h");
  second.expect("cannot be read");
  second.type("hush" + keys::enter);
  second.expect("You are hosting");
  CHECK(needs_password(den, "hush"));
}

TEST_CASE("A settings file that cannot be read stops hosting") {
  const Switch network;
  const Machine den(network, 1);
  std::filesystem::create_directories(den.home() / "config/parlor");
  platform::write_file(den.home() / "config/parlor/server.conf", "password = hush\nport = many\n");
  Terminal host(den.home(), den.inside(as_ada()));
  host.expect("Play a bot");
  host.type("h" + keys::enter);
  host.expect("server.conf");
  CHECK_THROWS(Peer({den.address()}, "Bo"));
}

TEST_CASE("A guest finds a host on the LAN, and the host is asked before stopping") {
  const Switch network;
  const Machine den(network, 1);
  const Machine laptop(network, 2);
  // With no fixed port, a server that is started again must be told which it had.
  std::filesystem::create_directories(den.home() / "config/parlor");
  platform::write_file(den.home() / "config/parlor/server.conf", "port = 0\n");
  Terminal host(den.home(), den.inside(as_ada()));
  host.expect("Play a bot");
  host.type("h\tDen\thush" + keys::enter);
  host.expect("You are hosting");
  host.type("c1" + keys::enter);
  host.expect("open seat");

  Terminal guest(laptop.home(), laptop.inside({program("parlor"), "--name", "Bo"}));
  guest.expect("Play a bot");
  guest.type("j");
  guest.expect("Den");
  guest.type(keys::enter);
  guest.expect("needs a password");
  guest.type("hush" + keys::enter);
  guest.expect("1 seat free");
  guest.type(keys::enter);
  host.expect("Bo sits down");
  host.type(keys::control_y);
  guest.expect("Your turn");
  crash_server_of(host);
  guest.expect_to_pass("Trying to rejoin");
  guest.type("q" + keys::control_y);
  expect_heard(host, "Ada wins");

  expect_heard(guest, "Ada wins");
  guest.type("p");
  host.expect("Bo wants a rematch");
  host.type("p");
  guest.expect("Ada sits down");
  guest.type(keys::up + "x" + keys::control_y);
  expect_heard(host, "removed you");
  host.type(keys::enter + "q");
  host.expect("Stop hosting?");
  host.type(keys::control_y);
  CHECK_NOTHROW(guest.expect("The server has shut down"));
}

}  // namespace
}  // namespace parlor::test
