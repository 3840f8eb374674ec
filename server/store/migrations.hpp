// The database's format, and the way to it from every released one.
#pragma once

#include "platform/files.hpp"
#include "server/store/sqlite.hpp"

namespace parlor::server {

class Database;

inline constexpr int database_version = 2;

// One transaction. Version 0 is a new, empty database. No other file is changed.
void upgrade(SQLite::Database& file, int from_version, const platform::Path& leaderboard_dir);

// Brings in the databases that 1.0 kept in extra/2, extra/3 and so on, and moves those folders to
// imported/. Their open tables become private. Then clears away 1.0's hidden leaderboard files. A
// folder that is in use or damaged is left for a later start. It must be called before a Journal is
// made.
void import_extra_dirs(Database& database, const platform::Path& data_dir,
                       const platform::Path& leaderboard_dir);

}  // namespace parlor::server
