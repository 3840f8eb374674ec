#pragma once

#include "client/bot/arena/round_robin.hpp"

namespace parlor::arena {

// Each ends with a newline.
std::string report_as_table(const ArenaPlan& plan, const ArenaResults& results);
std::string report_as_json(const ArenaPlan& plan, const ArenaResults& results);

}  // namespace parlor::arena
