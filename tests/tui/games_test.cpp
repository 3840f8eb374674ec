// Each game, played to its end through the real client in a pseudo-terminal.
#include <format>

#include "client/tui/draw/glyphs.hpp"
#include "tests/support/catch.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

// Presses the keys in turn whenever the client falls quiet, as an eager player would.
void press_until(Terminal& terminal, std::vector<std::string> in_turn, std::string_view text) {
  const auto pressed_enough = [&] {
    if (!terminal.read(2ms) && !terminal.shows(text)) {
      terminal.type(in_turn.front());
      std::ranges::rotate(in_turn, in_turn.begin() + 1);
    }
    return terminal.shows(text);
  };
  terminal.until(pressed_enough, 4 * patience);
  expect_heard(terminal, text);
}

// The middle of a cell that shows part of a bug, on a colourless field of 56 by 21 cells.
std::string aim_at_a_bug(const std::string& screen) {
  const auto rows = tui::wrap(screen, 200);
  const auto left = tui::code_points_of(rows.at(1)).find(U"0,0");
  for (int y = 0; y < 21; ++y) {
    const auto x = tui::code_points_of(rows.at(y + 1)).find(U'#');
    if (x != std::u32string::npos)
      return std::format("{} {}", (2 * (x - left) + 1) * 320 / 56, (2 * y + 1) * 240 / 21);
  }
  return "0 0";
}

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
  press_until(terminal, {keys::up}, "Normal bot wins");
  terminal.type(keys::escape);
  terminal.expect("P play again");

  terminal.type("l");
  terminal.expect("0.0");
  CHECK_THAT(terminal.screen(), has("Ada") && !has("Normal bot"));
  terminal.type("qp");
  terminal.expect("Turn 1");
  terminal.type("q" + keys::control_y);
  expect_heard(terminal, "Ada gave up.");
  terminal.type("q");
  terminal.expect("Play a bot");
  terminal.type("q");
  CHECK(terminal.wait() == 0);
  CHECK(terminal.is_restored());
  CHECK(server_stops(home));
}

TEST_CASE("Bots play a local crowd's game out after its only person has left") {
  const Scratch home;
  Terminal terminal(home, as_ada());
  terminal.expect("Play a bot");
  const std::string fast_blitz = keys::up + keys::up + "f" + keys::up + keys::right;
  terminal.type("1p3" + fast_blitz + keys::enter);
  terminal.expect("Your turn");
  terminal.type("q" + keys::control_y);
  terminal.expect("Play a bot");
  CHECK(terminal.until(
      [&] { return std::filesystem::exists(home / "share/parlor/leaderboards/tankwar.csv"); },
      4 * patience));
  terminal.type("q");
  CHECK(server_stops(home));
}

TEST_CASE("Chutes & Ladders is saved, loaded, played to its end and replayed") {
  const Scratch home;
  const Path save = home / "share/parlor/saves/evening.csv";
  std::filesystem::create_directories(save.parent_path());
  platform::write_file(save, "precious");
  Terminal terminal(home, as_ada());
  start_chutes_for_two(terminal);
  terminal.type("r");
  terminal.expect(dice_total);
  terminal.type("r");
  terminal.expect("4 re-rolls");

  terminal.type("sevening" + keys::control_y);
  expect_heard(terminal, "Replace the file?");
  CHECK(contents(save) == "precious");
  terminal.type(keys::control_y);
  terminal.expect("Game saved");
  terminal.type(keys::enter + "o");
  terminal.expect("Enter load");
  terminal.expect("evening.csv");
  terminal.type(keys::enter);
  terminal.expect("[ Start ]");
  terminal.expect_gone("held");
  terminal.type(keys::enter);
  terminal.expect("4 re-rolls");
  terminal.expect(dice_total);
  press_until(terminal, {" ", "m"}, "reached tile 100 first");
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
  terminal.expect("x y >");
  for (int shots = 10; !terminal.shows("Winner"); --shots) {
    REQUIRE(shots >= 5);
    // The prompt is the last thing to be drawn, so the field is whole when it echoes.
    terminal.type(",");
    REQUIRE(terminal.until([&] { return terminal.shows("x y > ,") || terminal.shows("Winner"); }));
    if (terminal.shows("Winner")) break;
    terminal.type(aim_at_a_bug(terminal.screen()) + keys::enter);
    terminal.expect(std::format("Shots: {} ", shots - 1));
  }
  CHECK_THAT(terminal.screen(), !has("miss"));

  expect_heard(terminal, "Winner");
  terminal.type("p");
  terminal.expect("x y >");
  for (int shots = 10; shots > 0; --shots) {
    terminal.expect(std::format("Shots: {} ", shots));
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
  // Tank War's form opens with the animation slow.
  const std::string tank_form = keys::up + keys::up + keys::left;
  terminal.type(
      GENERATE_COPY("1w" + tank_form, "2w" + no_clock_or_animation, "3w" + no_clock_or_animation) +
      keys::enter);
  CHECK(terminal.until([&] { return terminal.shows("Watch again"); }, 4 * patience));
}

}  // namespace parlor::test
