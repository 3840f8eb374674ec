// What the tests of the real client have in common.
#pragma once

#include "protocol/contact.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {

inline std::vector<std::string> as_ada(std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {program("parlor"), "--name", "Ada"});
  return flags;
}

// On a set-up form whose first field has the focus and whose last is the clock.
inline const std::string no_clock_or_animation = keys::up + "0" + keys::up + "o";

// Shown from a roll until its move, whether or not it is of use.
inline const std::string dice_total = " = ";

// For a dialog that nobody asked for, which takes keys once its footer shows.
inline void expect_heard(Terminal& terminal, std::string_view text) {
  terminal.expect(text);
  terminal.expect("Esc close");
}

inline void start_chutes_for_two(Terminal& terminal) {
  terminal.expect("Play a bot");
  terminal.type("2t" + no_clock_or_animation + keys::enter);
  terminal.expect("[ Start ]");
  terminal.expect_gone("open seat");
  terminal.type(keys::enter);
  terminal.expect("Ada's turn");
}

inline bool server_stops(const Scratch& home) {
  return eventually([&] { return !read_contact(home / "share/parlor"); });
}

}  // namespace parlor::test
