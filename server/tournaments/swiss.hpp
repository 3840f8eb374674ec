// One round of a Swiss: those with like points sit together, and nobody meets twice if that can be
// helped.
#pragma once

#include <optional>

#include "engine/scoreboard.hpp"

namespace parlor::server {

struct SwissRound {
  std::vector<std::vector<int>> tables;  // In the order of their seats.
  std::optional<int> bye;
};

// `takes_part` is by entrant. No table is over `table_size`, and they differ by one seat at most.
SwissRound pair_swiss(const Scoreboard& scores, const std::vector<bool>& takes_part,
                      int table_size);

}  // namespace parlor::server
