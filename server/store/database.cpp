#include "server/store/database.hpp"

#include <array>
#include <fstream>
#include <limits>

#include <sqlite3.h>

#include "server/store/migrations.hpp"

namespace parlor::server {
namespace {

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

Database::Database(const std::string& path, const platform::Path& leaderboard_dir)
    : file_(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX) {
  require_readable(path);
  checkpoint_on_close(file_, false);
  // Holding the lock saves system calls on every commit.
  file_.exec("PRAGMA locking_mode = EXCLUSIVE");
  check_and_upgrade(leaderboard_dir);
  checkpoint_on_close(file_, true);
  // A checkpoint stalls every table while it syncs the log, so the log is kept short.
  file_.exec("PRAGMA wal_autocheckpoint = 400; PRAGMA secure_delete = OFF");
}

void Database::check_and_upgrade(const platform::Path& leaderboard_dir) {
  const int version = file_.execAndGet("PRAGMA user_version").getInt();
  if (version > database_version) {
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
  upgrade(file_, std::max(version, 0), leaderboard_dir);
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
