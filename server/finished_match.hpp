#pragma once

#include "engine/engine.hpp"
#include "server/records/results.hpp"
#include "server/store/journal.hpp"

namespace parlor::server {

// The one thing that a table reports: the result, and what it takes to play the match back.
struct FinishedMatch : MatchResult {
  MatchId id = 0;
  std::string code;
  Opening opening;
  int frames = 0;
  std::size_t step_bytes = 0;  // The steps themselves are in the journal.
};

}  // namespace parlor::server
