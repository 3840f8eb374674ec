#include "server/store/database.hpp"

#include <array>
#include <fstream>
#include <limits>

#include <sqlite3.h>

namespace parlor::server {
namespace {

// Step N brings a database from version N to N + 1. A released step never changes.
constexpr std::array migrations{R"sql(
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
)sql"};

// Closing would otherwise fold the write-ahead log into a file that we have refused.
void checkpoint_on_close(SQLite::Database& file, bool on) {
  sqlite3_db_config(file.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, on ? 0 : 1, nullptr);
}

// In a mapping, a disk error would be a signal and not a message. Closing any descriptor of the
// file drops SQLite's lock, so this must come before the first query.
void require_readable(const std::string& path) {
  if (std::ifstream(path).ignore(std::numeric_limits<std::streamsize>::max()).bad()) {
    throw std::runtime_error("the disk cannot read it, so restore a backup or move it aside");
  }
}

// Mapping the file makes this three times as fast.
bool is_sound(SQLite::Database& file) {
  file.exec("PRAGMA mmap_size = 2000000000");
  const bool sound = file.execAndGet("PRAGMA quick_check(1)").getString() == "ok";
  file.exec("PRAGMA mmap_size = 0");
  return sound;
}

}  // namespace

Database::Database(const std::string& path)
    : file_(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX) {
  require_readable(path);
  checkpoint_on_close(file_, false);
  // Holding the lock saves system calls on every commit.
  file_.exec("PRAGMA locking_mode = EXCLUSIVE");
  check_and_upgrade();
  checkpoint_on_close(file_, true);
  // A checkpoint stalls every table while it syncs the log, so the log is kept short.
  file_.exec("PRAGMA wal_autocheckpoint = 400; PRAGMA secure_delete = OFF");
}

void Database::check_and_upgrade() {
  const int version = file_.execAndGet("PRAGMA user_version").getInt();
  if (version > std::ssize(migrations)) {
    throw std::runtime_error("a newer Parlor wrote it (format " + std::to_string(version) +
                             "), so upgrade Parlor");
  }
  if (!is_sound(file_)) {
    throw std::runtime_error("it is damaged, so restore a backup or move it aside");
  }
  if (version <= 0 && number("SELECT count(*) FROM sqlite_schema") > 0) {
    throw std::runtime_error("it is not Parlor's database, so move it aside");
  }

  // Most commits add a few bytes, and each writes whole pages.
  file_.exec("PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  for (int step = std::max(version, 0); step < std::ssize(migrations); ++step) {
    file_.exec(std::string("BEGIN;") + migrations[step] +
               "PRAGMA user_version = " + std::to_string(step + 1) + "; COMMIT");
  }
}

void Database::commit() {
  if (queued_.empty()) return;
  if (syncing_ != durable_) {
    file_.exec(durable_ ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    syncing_ = durable_;
  }
  try {
    // One statement is a transaction by itself.
    if (queued_.size() > 1) run("BEGIN");
    for (const auto& write : queued_) write();
    if (queued_.size() > 1) run("COMMIT");
  } catch (const std::exception&) {
    file_.tryExec("ROLLBACK");  // Fails harmlessly if SQLite has rolled back by itself.
    // The log may be what filled the disk. Once folded in, its space is used again.
    file_.tryExec("PRAGMA wal_checkpoint");
    throw;
  }
  queued_.clear();
  durable_ = false;
}

void Database::run(const char* sql) {
  query(sql, [](SQLite::Statement&) {});
}

SQLite::Statement& Database::statement(const char* sql) {
  return statements_.try_emplace(sql, file_, sql).first->second;
}

void Database::bind(SQLite::Statement& statement, int index, std::int64_t value) {
  statement.bind(index, value);
}

void Database::bind(SQLite::Statement& statement, int index, const std::string& value) {
  statement.bindNoCopy(index, value);
}

void Database::bind(SQLite::Statement& statement, int index, const Blob& value) {
  statement.bindNoCopy(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
}

}  // namespace parlor::server
