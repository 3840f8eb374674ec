// The hidden files with which 1.0 counted each score once: for each game a ledger, its numbered
// draft and a lock. Every server that shared the leaderboard folder has an entry in the ledger,
// under the identity of its database.
#pragma once

#include <set>

#include "games/catalog.hpp"
#include "platform/files.hpp"

namespace parlor::server {

// The keys of the scores that this database's latest write put in the game's CSV.
std::set<std::string> counted_by_v1(const platform::Path& leaderboard_dir, const AnyGame& game,
                                    const std::string& identity);

// Takes these databases out of every ledger, and removes the files that no other has need of.
// Throws if it cannot, and may then be tried again.
void leave_v1_ledgers(const platform::Path& leaderboard_dir,
                      const std::set<std::string>& identities);

}  // namespace parlor::server
