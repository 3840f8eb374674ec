// A saved game as CSV. Chutes & Ladders is the one game that has a format.
#pragma once

#include "protocol/server_messages.hpp"

namespace parlor {

struct SavedGame {
  AnySetup setup;  // Without a seed or a board: enough for the clock and for a rematch.
  AnyView view;
  std::vector<reply::SeatInfo> seats;  // Each is `reserved` or has `left`.
};

// Each throws a Refusal: for a game with no format, or naming the line that breaks the rules.
std::string write_save(const SavedGame& game);
SavedGame read_save(std::string_view csv);

}  // namespace parlor
