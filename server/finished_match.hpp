// The one thing that a table reports, when its game is over.
#pragma once

#include "engine/engine.hpp"
#include "protocol/server_messages.hpp"
#include "server/store/journal.hpp"

namespace parlor::server {

struct MatchResult {
  AnySetup setup;
  std::vector<reply::SeatInfo> seats;
  PlacedResult result;
  bool ranked = false;
  bool is_private = false;
  std::int64_t finished_at = 0;  // Seconds since 1970.

  AnyGame game() const { return all_games[setup.index()]; }
};

// With what it takes to play the match back.
struct FinishedMatch : MatchResult {
  MatchId id = 0;
  std::string code;
  Opening opening;
  int frames = 0;
  std::size_t step_bytes = 0;  // The steps themselves are in the journal.
  std::optional<std::string> tournament{};
  AnyView last_view{};
};

}  // namespace parlor::server
