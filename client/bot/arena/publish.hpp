#pragma once

#include "client/bot/arena/contest.hpp"

namespace parlor::arena {

// Writes standings.csv, games.csv and index.html.
void publish(const ArenaPlan& plan, const Contest& contest, const platform::Path& folder);

}  // namespace parlor::arena
