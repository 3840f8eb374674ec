// The games that were saved on this server and have not been played on.
#pragma once

#include <set>

#include "protocol/saves/save_file.hpp"

namespace parlor::server {

class Database;

// The same for the same position and players, however a spreadsheet has rewritten the file.
std::string save_digest(SavedGame game);

class SavedGames {
 public:
  static constexpr int most = 100'000;

  explicit SavedGames(Database& database) : database_(database) {}

  struct Entry {
    struct Player {
      std::string name;
      std::optional<std::string> token;  // If they were away, and have yet to be told.
    };
    reply::Saved saved;
    std::string digest;
    std::string code;  // Of the table.
    bool ranked = false;
    bool is_private = false;
    std::vector<Player> players{};  // Those in whose list it is.
  };
  void add(const Entry& entry);

  struct Found {
    std::int64_t id = 0;
    bool ranked = false;
  };
  // One with this position, these players and this clock; a ranked one first.
  std::optional<Found> find(const std::string& digest, const TableOptions& options);
  void use(Found save);
  void after_commit() { used_.clear(); }

  // The newest ten.
  reply::Saves of(const std::string& name, bool with_private);
  // The code of the table that was saved while this token's player was away from it, once.
  std::optional<std::string> missed_by(const std::string& token);

 private:
  Database& database_;
  std::set<std::int64_t> used_;  // Since the last commit.
};

}  // namespace parlor::server
