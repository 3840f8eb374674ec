// Tournaments in the database. A fixture is written in the commit that opens or ends its table, so
// no crash can part the two.
#pragma once

#include "server/tournaments/tournament_record.hpp"

namespace parlor::server {

class Database;

class TournamentStore {
 public:
  explicit TournamentStore(Database& database);

  std::int64_t new_id() { return ++last_id_; }
  void put(const TournamentRecord& record);
  void put_entrant(const TournamentRecord& record, int entrant);
  void put_entrants(const TournamentRecord& record);
  void put_fixture(const TournamentRecord& record, const Fixture& fixture,
                   std::optional<std::int64_t> replay);
  // Keeps how it ended, so that looking it up is one read.
  void archive(const TournamentRecord& record, std::int64_t finished_at);
  void remove(const TournamentRecord& record);

  // The rest see only what has been committed.
  // In each that the player has entered or organised, however long ago.
  void rename(const std::string& from, const std::string& to);
  // Those that are not finished, or finished after this time. Damaged ones are logged and left.
  std::vector<TournamentRecord> load(std::int64_t finished_after);
  bool has_code(const std::string& code);
  std::optional<reply::Tournament> archived(const std::string& code);
  // Adds to the total, and to the rows until there are `count`.
  void list_archived(reply::Tournaments& list, int skip, int count);
  reply::TournamentGames games(const request::TournamentGames& request);

 private:
  TournamentRecord read(std::int64_t id, const std::string& text);
  // Words its games afresh, for those in which this entrant had a part.
  void retell_games(const TournamentRecord& record, int entrant);

  Database& database_;
  std::int64_t last_id_;
};

}  // namespace parlor::server
