#include "server/store/migrations.hpp"

#include <array>

#include <SQLiteCpp/Transaction.h>

namespace parlor::server {
namespace {

// Step N brings a database from version N to N + 1. A released step never changes.
constexpr std::array<const char*, database_version> schema_steps{R"sql(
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
)sql",
                                                                 R"sql(
  CREATE TABLE players (id INTEGER PRIMARY KEY, name_key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
  CREATE TABLE results (id INTEGER PRIMARY KEY, stamp TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
                        options TEXT, reason TEXT NOT NULL, ranked INTEGER NOT NULL,
                        private INTEGER NOT NULL, finished_at INTEGER NOT NULL, replay INTEGER);
  CREATE TABLE places (result INTEGER, seat INTEGER, player INTEGER, name TEXT NOT NULL,
                       bot INTEGER NOT NULL, level TEXT, place INTEGER NOT NULL,
                       won INTEGER NOT NULL, counts INTEGER NOT NULL,
                       PRIMARY KEY (result, seat)) WITHOUT ROWID;
  CREATE TABLE leaderboards (game TEXT PRIMARY KEY, written INTEGER NOT NULL) WITHOUT ROWID;

  ALTER TABLE history ADD public_id INTEGER;
  UPDATE history SET public_id = id;
  CREATE UNIQUE INDEX history_in_public ON history (public_id);

  ALTER TABLE saves ADD private INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE saves ADD code TEXT NOT NULL DEFAULT '';
  CREATE TABLE save_players (save INTEGER, name_key TEXT, token TEXT,
                             PRIMARY KEY (save, name_key)) WITHOUT ROWID;
  CREATE INDEX saves_by_player ON save_players (name_key, save);
  CREATE INDEX saves_by_token ON save_players (token);
  INSERT INTO save_players SELECT id, owner, NULL FROM saves;
  DROP INDEX saves_by_owner;
  ALTER TABLE saves DROP owner;
)sql"};

}  // namespace

void upgrade(SQLite::Database& file, int from_version) {
  for (int step = from_version; step < database_version; ++step) {
    SQLite::Transaction transaction(file);
    file.exec(schema_steps[step]);
    file.exec("PRAGMA user_version = " + std::to_string(step + 1));
    transaction.commit();
  }
}

}  // namespace parlor::server
