// Fills version 2's tables from the rows that 1.0 stored.
#pragma once

#include "platform/files.hpp"
#include "server/store/sqlite.hpp"

namespace parlor::server {

// Within the caller's transaction, while the database has the tables of both versions.
//
// 1.0 kept neither whether a match was ranked nor who was a bot, so its results are unranked and
// their seats are no known player. The exception is a score that had yet to reach its leaderboard:
// that tells both, and becomes a ranked result that is still to be counted.
void convert_v1_rows(SQLite::Database& file, const platform::Path& leaderboard_dir);

}  // namespace parlor::server
