// The results in full: pair by pair, and as JSON.
#pragma once

#include "client/bot/arena/tally.hpp"

namespace parlor::arena {

// Each ends with a newline.
std::string report_pairs(const ArenaPlan& plan, const Tally& tally);
std::string report_as_json(const ArenaPlan& plan, const Tally& tally);

}  // namespace parlor::arena
