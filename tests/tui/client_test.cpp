// The real client, in a pseudo-terminal.
#include <csignal>

#include <fmt/core.h>

#include "client/tui/draw/glyphs.hpp"
#include "protocol/contact.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {
namespace {

std::vector<std::string> as_ada(std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {program("parlor"), "--name", "Ada"});
  return flags;
}

// On a set-up form whose first field has the focus and whose last is the clock.
const std::string no_clock_or_animation = keys::up + "0" + keys::up + keys::right + keys::right;

void start_chutes_for_two(Terminal& terminal) {
  terminal.expect("Play a bot");
  terminal.type("2t" + no_clock_or_animation + keys::enter);
  terminal.expect("Player 2");
  terminal.expect("[ Start ]");
  terminal.expect_gone("open seat");
  terminal.type(keys::enter);
  terminal.expect("Ada's turn");
}

// Presses the key whenever the client falls quiet, as an eager player would.
void press_until(Terminal& terminal, const std::string& key, std::string_view text) {
  const auto pressed_enough = [&] {
    if (!terminal.read(2ms) && !terminal.shows(text)) terminal.type(key);
    return terminal.shows(text);
  };
  terminal.until(pressed_enough, 4 * patience);
  terminal.expect(text);
}

// The middle of a cell that shows part of a bug, on a colourless field of 56 by 21 cells.
std::string aim_at_a_bug(const std::string& screen) {
  const auto rows = tui::wrap(screen, 200);
  const auto left = tui::code_points_of(rows.at(1)).find(U"0,0");
  for (int y = 0; y < 21; ++y) {
    const auto x = tui::code_points_of(rows.at(y + 1)).find(U'#');
    if (x != std::u32string::npos)
      return fmt::format("{} {}", (2 * (x - left) + 1) * 320 / 56, (2 * y + 1) * 240 / 21);
  }
  return "0 0";
}

bool server_has_stopped(const Scratch& home) { return !read_contact(home / "share/parlor"); }

}  // namespace

TEST_CASE("Two keys start Tank War against a bot, and the result counts") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  terminal.expect("Play a bot");
  terminal.type(keys::enter + keys::enter);
  terminal.expect("Normal bot");
  terminal.expect("Your turn");
  terminal.type("?");
  terminal.expect("Rules of Tank War");
  terminal.type(keys::enter + "a");  // Off the map, and then straight on.
  terminal.expect("outside the map!");
  press_until(terminal, keys::up, "Normal bot wins");

  terminal.type("l");
  terminal.expect("0.0");
  CHECK_THAT(terminal.screen(), has("Ada") && !has("Normal bot"));
  terminal.type("qp");
  terminal.expect("Turn 1");
  terminal.type("qy");
  terminal.expect("Ada gave up.");
  terminal.type("q");
  terminal.expect("Play a bot");
  terminal.type("q");
  CHECK(terminal.wait() == 0);
  CHECK(terminal.is_restored());
  CHECK(server_has_stopped(home));
}

TEST_CASE("Chutes & Ladders is saved, loaded, played to its end and replayed") {
  const Scratch home;
  const Path save = home / "share/parlor/saves/evening.csv";
  std::filesystem::create_directories(save.parent_path());
  platform::write_file(save, "precious");
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.type("r");
  terminal.expect("Space move");
  terminal.type("r");
  terminal.expect("4 re-rolls");

  terminal.type("sevening" + keys::enter);
  terminal.expect("Replace the file?");
  CHECK(contents(save) == "precious");
  terminal.type("y");
  terminal.expect("Game saved");
  terminal.type(keys::enter + "o");
  terminal.expect("evening.csv");
  terminal.type(keys::enter);
  terminal.expect("[ Start ]");
  terminal.expect_gone("awaited");
  terminal.type(keys::enter);
  terminal.expect("4 re-rolls");
  terminal.expect("Space move");
  press_until(terminal, " ", "reached tile 100 first");
  const std::string winner = terminal.shows("Ada reached") ? "Ada wins" : "Player 2 wins";

  terminal.type("q");
  terminal.expect("Play a bot");
  terminal.type("r");
  terminal.expect("Ada and Player 2");
  terminal.type(keys::enter);
  terminal.expect("Replay: Chutes & Ladders");
  terminal.type("e" + (home / "final").string() + keys::enter);
  terminal.expect("Replay exported");

  const Scratch elsewhere;
  Terminal other(elsewhere, as_ada({"--replay", home / "final.replay"}));
  other.expect("Playing");
  other.type(keys::end);
  other.expect(winner);
  other.type(keys::home + keys::right + keys::up);
  other.expect("Paused ×2");
  other.expect(" 1/");
  other.type("q");
  CHECK(other.wait() == 0);
}

TEST_CASE("A saved game that breaks the rules is refused with its line") {
  const Scratch home;
  platform::write_file(home / "bad.csv", "one\n\xFF\n");
  Terminal terminal(home, as_ada());
  terminal.expect("Play a bot");
  terminal.type("ofbad.csv" + keys::enter);
  CHECK_NOTHROW(terminal.expect("Line 2: the text is not UTF-8"));
}

TEST_CASE("In Bug Zapper what looks like a hit is one") {
  const Scratch home;
  Terminal terminal(home, as_ada(), {"NO_COLOR=1", "LC_ALL=C"});
  terminal.expect("Play a bot");
  terminal.type("3a5" + keys::down + keys::right + keys::right + keys::enter);
  terminal.expect("Shots: 10");
  for (int shots = 10; !terminal.shows("Winner"); --shots) {
    REQUIRE(shots >= 5);
    // The prompt is the last thing to be drawn, so the field is whole when it echoes.
    terminal.type(",");
    REQUIRE(terminal.until([&] { return terminal.shows("x y > ,") || terminal.shows("Winner"); }));
    if (terminal.shows("Winner")) break;
    terminal.type(aim_at_a_bug(terminal.screen()) + keys::enter);
    terminal.expect(fmt::format("Shots: {} ", shots - 1));
  }
  CHECK_THAT(terminal.screen(), !has("miss"));

  terminal.type("p");
  for (int shots = 10; shots > 0; --shots) {
    terminal.expect(fmt::format("Shots: {} ", shots));
    terminal.type("0 0" + keys::enter);
  }
  terminal.expect("Game Over");
  CHECK(std::ranges::all_of(terminal.output(), [](char byte) { return (byte & 0x80) == 0; }));
  CHECK_THAT(terminal.output(), !has("\033[38;5") && !has("\033[31m"));
}

TEST_CASE("Bots play each game to its end while we watch") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  terminal.expect("Play a bot");
  // Tank War's form opens two fields further down, and with the animation slow.
  const std::string tank_form = keys::up + keys::up + keys::up + keys::left;
  terminal.type(
      GENERATE_COPY("1w" + tank_form, "2w" + no_clock_or_animation, "3w" + no_clock_or_animation) +
      keys::enter);
  CHECK_NOTHROW(terminal.expect("Watch again"));
}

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
  CHECK_FALSE(terminal.is_restored());
  const int number = GENERATE(SIGINT, SIGTERM, SIGHUP);
  number == SIGINT ? terminal.type(keys::control_c) : terminal.signal(number);
  CHECK(terminal.wait() == 128 + number);
  CHECK(terminal.is_restored());
  CHECK(server_has_stopped(home));

  Terminal failing(home, as_ada({"--replay", "missing"}));
  CHECK(failing.wait() == 1);
  CHECK(failing.is_restored());
  CHECK_THAT(failing.screen(), has("There is no file missing"));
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
  CHECK_THAT(terminal.screen(), has("TERM is"));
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

TEST_CASE("A guest finds a host on the LAN, and the host is asked before stopping it") {
  const Scratch home;
  const Scratch guest_home;
  if (run(home, {"unshare", "-rn", "ip", "link", "set", "lo", "up"}).exit_code != 0) {
    WARN("Skipped: network namespaces are not allowed here.");
    return;
  }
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
