// Rounds of Bug Zapper played alone, and each player's best.
#pragma once

#include "server/records/career.hpp"

namespace parlor::server {

// More bugs zapped is better, and then fewer shots.
struct SoloRound {
  int bugs = 0;
  int zapped = 0;
  int shots = 0;
};

// If it was such a round, ranked and played to its end.
std::optional<SoloRound> solo_round_in(const FinishedMatch& match);
// For Database::in_commit, after its result. Returns "New best! ..." if it is one, or nothing.
std::string add_solo_round(Database& database, ResultId result, const SoloRound& round);
// The fewest bugs first.
std::vector<reply::SoloBest> solo_bests(Database& database, PlayerId player);

}  // namespace parlor::server
