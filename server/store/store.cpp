#include "server/store/store.hpp"

#include "server/store/migrations.hpp"

namespace parlor::server {
namespace {

Database& with_extra_dirs(Database& database, const platform::Path& data_dir,
                          const platform::Path& leaderboard_dir) {
  import_extra_dirs(database, data_dir, leaderboard_dir);
  return database;
}

}  // namespace

Store::Store(const platform::Path& data_dir, const platform::Path& leaderboard_dir) try
    : database_(data_dir / "parlor.db", leaderboard_dir),
      journal_(with_extra_dirs(database_, data_dir, leaderboard_dir)),
      last_match_(database_.number(
          "SELECT max(match) FROM (SELECT max(match) AS match FROM tables UNION ALL"
          " SELECT max(match) FROM history)")) {
} catch (const std::exception& error) {
  throw std::runtime_error("Cannot use " + (data_dir / "parlor.db").string() + ": " + error.what() +
                           ". Nothing in it was changed.");
}

void Store::commit() {
  journal_.stage();
  database_.commit();
}

void Store::put_table(MatchId match, std::string record) {
  database_.write("INSERT OR REPLACE INTO tables VALUES (?, ?)", match, std::move(record));
}

void Store::remove_table(MatchId match) {
  database_.write("DELETE FROM tables WHERE match = ?", match);
  database_.write(
      "DELETE FROM steps WHERE match = (SELECT ?1 WHERE ?1 NOT IN (SELECT match FROM history))",
      match);
}

std::vector<Store::StoredTable> Store::tables() {
  std::vector<StoredTable> found;
  database_.query("SELECT match, record FROM tables", [&](SQLite::Statement& row) {
    found.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getString()});
  });
  return found;
}

std::optional<std::string> Store::secret(const std::string& name) {
  std::optional<std::string> found;
  database_.query(
      "SELECT value FROM secrets WHERE name = ?",
      [&](SQLite::Statement& row) { found = row.getColumn(0).getString(); }, name);
  return found;
}

void Store::set_secret(std::string name, std::optional<std::string> value) {
  if (value) {
    database_.write("INSERT OR REPLACE INTO secrets VALUES (?, ?)", std::move(name),
                    std::move(*value));
  } else {
    database_.write("DELETE FROM secrets WHERE name = ?", std::move(name));
  }
  database_.make_durable();
}

}  // namespace parlor::server
