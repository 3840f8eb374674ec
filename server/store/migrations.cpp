#include "server/store/migrations.hpp"

#include "server/store/sqlite.hpp"
#include "server/store/v1/convert.hpp"

namespace parlor::server {
namespace {

// A new database goes through every version too, so there is one schema. What is released never
// changes.
constexpr const char* v1_schema = R"sql(
  CREATE TABLE identity (id TEXT NOT NULL);
  INSERT INTO identity VALUES (hex(randomblob(8)));

  CREATE TABLE tables (match INTEGER PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE journal (id INTEGER PRIMARY KEY, entries BLOB NOT NULL);
  CREATE TABLE steps (match INTEGER, offset INTEGER, bytes BLOB NOT NULL,
                      PRIMARY KEY (match, offset)) WITHOUT ROWID;
  CREATE TABLE history (id INTEGER PRIMARY KEY, match INTEGER NOT NULL UNIQUE,
                        bytes_so_far INTEGER NOT NULL, summary TEXT NOT NULL,
                        opening TEXT NOT NULL);
  CREATE INDEX history_by_size ON history (bytes_so_far);
  CREATE TABLE scores (match INTEGER PRIMARY KEY, score TEXT NOT NULL);
  CREATE TABLE saves (id INTEGER PRIMARY KEY, digest TEXT NOT NULL, ranked INTEGER NOT NULL,
                      owner TEXT NOT NULL, saved_at INTEGER NOT NULL, csv TEXT NOT NULL);
  CREATE INDEX saves_by_digest ON saves (digest);
  CREATE INDEX saves_by_owner ON saves (owner);
)sql";

constexpr const char* v2_additions = R"sql(
  CREATE TABLE players (id INTEGER PRIMARY KEY, name_key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
  CREATE TABLE results (id INTEGER PRIMARY KEY, stamp TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
                        options TEXT, reason TEXT NOT NULL, ranked INTEGER NOT NULL,
                        private INTEGER NOT NULL, finished_at INTEGER NOT NULL, replay INTEGER);
  CREATE TABLE places (result INTEGER, seat INTEGER, player INTEGER, name TEXT NOT NULL,
                       bot INTEGER NOT NULL, level TEXT, place INTEGER NOT NULL,
                       won INTEGER NOT NULL, counts INTEGER NOT NULL,
                       PRIMARY KEY (result, seat)) WITHOUT ROWID;
  CREATE TABLE devices (key TEXT PRIMARY KEY, password TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE player_keys (player INTEGER, key TEXT, PRIMARY KEY (player, key)) WITHOUT ROWID;
  CREATE INDEX players_by_key ON player_keys (key);
  CREATE TABLE former_names (name_key TEXT PRIMARY KEY, player INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE sanctions (kind TEXT NOT NULL, who TEXT NOT NULL, name TEXT NOT NULL);
  CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE leaderboards (game TEXT PRIMARY KEY, written INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE renames (id INTEGER PRIMARY KEY, game TEXT NOT NULL, former TEXT NOT NULL,
                        name TEXT NOT NULL);

  CREATE TABLE strikes (result INTEGER PRIMARY KEY);
  CREATE TABLE solo_rounds (player INTEGER, bugs INTEGER, zapped INTEGER, shots INTEGER,
                            result INTEGER,
                            PRIMARY KEY (player, bugs, zapped DESC, shots, result)) WITHOUT ROWID;
  CREATE TABLE careers (edition INTEGER NOT NULL, game TEXT NOT NULL, player INTEGER NOT NULL,
                        standing INTEGER, bot INTEGER NOT NULL, evening INTEGER NOT NULL,
                        won INTEGER NOT NULL, played INTEGER NOT NULL, career BLOB NOT NULL,
                        UNIQUE (edition, player, game));
  CREATE INDEX careers_by_standing ON careers (edition, game, standing DESC, player);
  CREATE INDEX careers_by_evening ON careers (edition, evening);
  CREATE TABLE tally (edition INTEGER NOT NULL, through INTEGER NOT NULL, evening INTEGER NOT NULL,
                      evening_games INTEGER NOT NULL, last_played_at INTEGER NOT NULL,
                      stale INTEGER NOT NULL);
  INSERT INTO tally VALUES (0, 0, 0, 0, 0, 0);

  CREATE TABLE tournaments (id INTEGER PRIMARY KEY, code TEXT NOT NULL, finished_at INTEGER,
                            record TEXT NOT NULL, listed TEXT, ending TEXT);
  CREATE INDEX tournaments_by_code ON tournaments (code);
  CREATE INDEX tournaments_by_finish ON tournaments (finished_at);
  CREATE TABLE entrants (tournament INTEGER, number INTEGER, record TEXT NOT NULL,
                         PRIMARY KEY (tournament, number)) WITHOUT ROWID;
  CREATE TABLE fixtures (tournament INTEGER, number INTEGER, record TEXT NOT NULL, shown TEXT,
                         PRIMARY KEY (tournament, number)) WITHOUT ROWID;

  ALTER TABLE history ADD public_id INTEGER;
  UPDATE history SET public_id = id;
  CREATE UNIQUE INDEX history_in_public ON history (public_id);

  ALTER TABLE saves ADD private INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE saves ADD code TEXT NOT NULL DEFAULT '';
  CREATE TABLE save_players (save INTEGER, name_key TEXT, token TEXT,
                             PRIMARY KEY (save, name_key)) WITHOUT ROWID;
  CREATE INDEX saves_by_player ON save_players (name_key, save);
  CREATE INDEX saves_by_token ON save_players (token);

  CREATE TABLE v1_databases (identity TEXT PRIMARY KEY, in_ledgers INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE damaged_scores (score TEXT NOT NULL);
)sql";

// What version 2 has no more use for, once the rows are converted.
constexpr const char* v1_leftovers = R"sql(
  DROP TABLE scores;
  DROP TABLE identity;
  DROP INDEX saves_by_owner;
  ALTER TABLE saves DROP owner;
)sql";

}  // namespace

void upgrade(SQLite::Database& file, int from_version, const platform::Path& leaderboard_dir) {
  if (from_version == database_version) return;
  SQLite::Transaction transaction(file);
  if (from_version < 1) file.exec(v1_schema);
  file.exec(v2_additions);
  if (from_version == 1) convert_v1_rows(file, leaderboard_dir);
  file.exec(v1_leftovers);
  file.exec("PRAGMA user_version = " + std::to_string(database_version));
  transaction.commit();
  // The log has grown as large as the history, and would stay so until the server stops.
  if (from_version == 1) file.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace parlor::server
