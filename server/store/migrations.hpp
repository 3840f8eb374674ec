// The database's format, and the way to it from every released one.
#pragma once

#include <SQLiteCpp/Database.h>

namespace parlor::server {

inline constexpr int database_version = 2;

// Each step is one transaction. Version 0 is a new, empty database.
void upgrade(SQLite::Database& file, int from_version);

}  // namespace parlor::server
