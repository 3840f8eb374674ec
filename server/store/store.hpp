// The database, with what it takes to bring every open table back: its record and its journal.
// Changes wait in memory until commit().
#pragma once

#include "server/store/database.hpp"
#include "server/store/journal.hpp"

namespace parlor::server {

class Store {
 public:
  // Throws, having changed nothing, if the database cannot be trusted.
  Store(const platform::Path& data_dir, const platform::Path& leaderboard_dir);

  Database& database() { return database_; }
  Journal& journal() { return journal_; }
  // All or nothing. After it throws, it may be tried again.
  void commit();

  struct StoredTable {
    MatchId match = 0;
    std::string record;
  };
  MatchId new_match() { return ++last_match_; }
  void put_table(MatchId match, std::string record);
  // Its steps go with it, unless the history has them.
  void remove_table(MatchId match);
  // Whatever their phase.
  std::vector<StoredTable> tables();

  // The server's own, such as its key.
  std::optional<std::string> secret(const std::string& name);
  void set_secret(std::string name, std::optional<std::string> value);

 private:
  Database database_;
  Journal journal_;
  MatchId last_match_;
};

}  // namespace parlor::server
