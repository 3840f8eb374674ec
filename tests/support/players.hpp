// Players that need no thought, for tests and benchmarks of everything but the bots.
#pragma once

#include "tests/support/peer.hpp"

namespace parlor::test {

// Tanks that circle for a million turns, with no animation.
inline constexpr const char* endless_tankwar =
    R"({"type":"create","game":"tankwar","options":{"life":1000000,"pace":0,)"
    R"("tanks":[{"x":4,"y":4,"dir":"right"},{"x":15,"y":15,"dir":"left"}]}})";

// A `create` for two players with no animation, and with `more` options such as `,"seed":1`.
std::string create_line(std::string_view game, std::string_view more = "");

// What `seat` answers to a line: a tank turns left, a pawn rolls and moves, and a zapper aims at
// the first bug. Empty if it is not a state that waits for that seat. It searches the text rather
// than parse it, so that one process can outrun the server.
std::string simple_answer(std::string_view line, Seat seat);

// The whole number after "key": in a line, or -1.
int number_after(std::string_view line, std::string_view key);
bool is_state(std::string_view line);
bool is_last_state(std::string_view line);
std::string_view view_in(std::string_view state);

// Two peers at a table that has started. The first state is still unread.
struct Pair {
  Pair(const Address& address, const std::string& create, const std::string& name = "Player");
  // Plays on with simple answers, and returns the last state.
  reply::State play_out();

  std::array<Peer, 2> peers;
  std::string match;
};

}  // namespace parlor::test
