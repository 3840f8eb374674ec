// Real clients and their keys: a lost one, a second device, an impostor, and the host's say.
#include <regex>

#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

std::string shown(Terminal& terminal, const std::string& pattern) {
  std::string screen;
  std::smatch found;
  REQUIRE(terminal.until([&] {
    screen = terminal.screen();
    return std::regex_search(screen, found, std::regex(pattern));
  }));
  return found[1];
}

const std::string server_key = "Server key ((?:[0-9A-F]{4} ){3}[0-9A-F]{4})";

std::vector<std::string> as_bo(const Machine& from, const Machine& to) {
  return from.inside({program("parlor"), "--name", "Bo", "--connect", to.address()});
}

void choose_host(Terminal& host) {
  host.expect("Play a bot");
  host.type("h\tDen" + keys::enter);
  host.expect("You are hosting");
}

TEST_CASE("A lost key is approved with one key, and a code adds a device") {
  const Switch network;
  const Machine den(network, 1);
  const Machine laptop(network, 2);
  Terminal host(den.home(), den.inside(as_ada()));
  choose_host(host);
  Terminal first(laptop.home(), as_bo(laptop, den));
  CHECK(shown(first, server_key) == shown(host, server_key));
  first.type("d");
  const std::string code = shown(first, " ([0-9]{6}) ");
  {
    const Scratch phone;
    Terminal second(phone, as_bo(laptop, den));
    second.expect("belongs to another device");
    host.expect("approves it, if their screen shows");  // The QR code makes room.
    second.type((code == "000000" ? "000001" : "000000") + keys::enter);
    second.expect("That code is wrong");
    second.type(code + keys::enter);
    second.expect("Lobby of Den");
    first.expect("connected from elsewhere");
    second.type("c1" + keys::enter);
    second.expect("open seat");
    second.type("b" + keys::enter);
    second.expect_gone("open seat");
    second.type(keys::control_y);
    second.expect("Your turn");
  }

  const Scratch wiped;
  Terminal third(wiped, as_bo(laptop, den));
  const std::string tag = shown(third, "approve device ([0-9A-F]{4})");
  host.expect("Device " + tag + " at " + laptop.address() + " asks to play as Bo");
  host.expect("Ctrl-Y approves");
  host.type("ya Yp");
  host.expect("People on Den");
  host.expect("Ctrl-Y approves");
  host.type("q");
  host.expect("Lobby of Den");
  host.expect("Ctrl-Y approves");
  host.type(keys::control_y);
  host.expect_gone("asks to play");
  CHECK_NOTHROW(third.expect("Your turn"));
}

TEST_CASE("An impostor at the server's address gets a question, and no hello") {
  const Switch network;
  const Machine den(network, 1);
  const Machine laptop(network, 2);
  auto server = den.start_server();
  Terminal guest(laptop.home(), as_bo(laptop, den));
  const std::string before = shown(guest, server_key);
  server.reset();
  const Scratch other;
  server = den.start_server({"--data-dir", other / "data"});
  expect_heard(guest, "key has changed");
  CHECK(guest.shows(before));
  {
    Terminal newcomer(laptop.home(), as_bo(laptop, den));
    expect_heard(newcomer, "key has changed");
  }
  // A hello with a key would have made the name that key's.
  CHECK_NOTHROW(Peer({den.address()}, "Bo"));

  const std::string now = shown(guest, "Now: +((?:[0-9A-F]{4} ){3}[0-9A-F]{4})");
  guest.type(keys::control_y);
  CHECK_NOTHROW(guest.expect("Server key " + now));
}

TEST_CASE("The host mutes, renames, bans and unbans, and changes the password") {
  const Switch network;
  const Machine den(network, 1);
  const Machine laptop(network, 2);
  const auto standalone = GENERATE(true, false) ? den.start_server() : nullptr;
  Terminal host(den.home(), den.inside(as_ada()));
  choose_host(host);
  Terminal guest(laptop.home(), as_bo(laptop, den));
  guest.expect("add a device");
  CHECK_FALSE(guest.shows("people and password"));
  host.type("p");
  host.expect(laptop.address());
  host.type(keys::down + "m");
  host.expect("Muted Bo");
  host.type("rCy" + keys::enter);
  guest.expect("renamed you to Cy");
  host.expect("Bo is now Cy");
  host.type("b" + keys::control_y);
  guest.expect("banned you");
  host.expect("B unban");
  host.type("b");
  host.expect("no longer banned");

  host.type("phush" + keys::control_y);
  host.expect("The password is changed");
  host.type("q");
  host.expect("hosting, with a password");
  CHECK_THAT(contents(den.home() / "state/parlor/hosting.json"), has("hush"));
  CHECK_THROWS(Peer({den.address()}, "Eve"));
}

}  // namespace
}  // namespace parlor::test
