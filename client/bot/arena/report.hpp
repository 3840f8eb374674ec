#pragma once

#include "client/bot/arena/tournament.hpp"

namespace parlor::arena {

// Each ends with a newline.
std::string report_as_table(const Plan& plan, const Standings& standings);
std::string report_as_json(const Plan& plan, const Standings& standings);

}  // namespace parlor::arena
