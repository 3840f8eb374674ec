// Tank War as plain text, for the screen and the log alike.
#pragma once

#include <string>

#include "protocol/state.hpp"

namespace parlor::tankwar::cli {

constexpr char letter_of(Seat seat) { return seat == 0 ? 'A' : 'B'; }

inline constexpr std::string_view legend =
    "A> and B< are tanks, < ^ > v bullets, . the map and # ground that it has lost.";

// What happened, the map, and both tanks with their lives. Each line has its newline.
std::string draw_turn(const Scene<TankWar>& scene);
// "Tank A wins", "Tank B wins" or "Draw".
std::string verdict(const Result& result);

}  // namespace parlor::tankwar::cli
