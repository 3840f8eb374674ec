#include "server/store/database.hpp"

#include <array>
#include <fstream>
#include <limits>

#include <sqlite3.h>

#include "server/store/migrations.hpp"
#include "server/store/sqlite.hpp"

namespace parlor::server {
namespace {

// Most commits add a few bytes, and each writes whole pages.
constexpr int page_size = 1024;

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

SQLite::Database open_existing(const platform::Path& path) {
  SQLite::Database file(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
  checkpoint_on_close(file, false);
  // Holding the lock saves system calls on every commit.
  file.exec("PRAGMA locking_mode = EXCLUSIVE");
  return file;
}

// A database appears whole or not at all, so an empty file is always damage. It holds tokens and
// dice, so it is made for its owner alone, and SQLite's own files follow suit.
void make_database(const platform::Path& path, const std::function<void(SQLite::Database&)>& fill) {
  const platform::Path draft = path.string() + ".new";
  platform::write_file(draft, "", platform::Access::owner);
  {
    SQLite::Database file(draft.string(), SQLite::OPEN_READWRITE);
    file.exec("PRAGMA journal_mode = OFF; PRAGMA page_size = " + std::to_string(page_size));
    fill(file);
  }
  std::filesystem::remove(path.string() + "-wal");
  platform::rename_file(draft, path);
}

// SQLite would take a missing or empty file for a new database, and overwrite the log beside it.
SQLite::Database open_or_make(const platform::Path& path, bool is_sealed) {
  const auto file = platform::version_of(path);
  if (file && file->size < page_size) {
    throw std::runtime_error(
        "it is empty or cut short, so restore a backup or move parlor.db* aside");
  }
  if (!file && std::filesystem::exists(path.string() + "-wal")) {
    throw std::runtime_error(
        "it is missing although parlor.db-wal is there, so put it back or move that aside too");
  }
  if (!file) make_database(path, [](auto& draft) { draft.exec("PRAGMA user_version = 0"); });
  if (!is_sealed) require_readable(path);
  return open_existing(path);
}

}  // namespace

Database::Database(platform::Path path, const platform::Path& leaderboard_dir)
    : path_(std::move(path)),
      seal_(path_),
      was_sealed_(seal_.is_intact()),
      file_(open_or_make(path_, was_sealed_)) {
  const int version = checked_version();
  prepare_to_write();
  upgrade(file_, version, leaderboard_dir);
  seal_.open();
}

Database::~Database() {
  if (!is_in_place()) return;
  checkpoint();  // So that closing has nothing left to write.
  seal_.close();
}

int Database::checked_version() {
  const int version = file_.execAndGet("PRAGMA user_version").getInt();
  if (version > database_version) {
    throw std::runtime_error("a newer Parlor wrote it (format " + std::to_string(version) +
                             "), so upgrade Parlor");
  }
  if (!was_sealed_ && !is_sound(file_)) {
    throw std::runtime_error("it is damaged, so restore a backup or move it aside");
  }
  if (version <= 0 && number("SELECT count(*) FROM sqlite_schema") > 0) {
    throw std::runtime_error("it is not Parlor's database, so move it aside");
  }
  return std::max(version, 0);
}

void Database::prepare_to_write() {
  // The query makes SQLite open the log. Its cache is small because the system has one too.
  file_.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
      " PRAGMA cache_size = -512; PRAGMA fullfsync = ON; PRAGMA secure_delete = OFF; SELECT "
      "count(*) FROM sqlite_schema");
  // A checkpoint stalls every table while it syncs the log, so the log is kept short.
  const auto after_commit = [](void* self, sqlite3*, const char*, int pages) {
    if (pages >= 400) static_cast<Database*>(self)->checkpoint();
    return SQLITE_OK;
  };
  sqlite3_wal_hook(file_.getHandle(), after_commit, this);
  syncing_ = true;
  checkpoint_on_close(file_, true);
  // Beside the file that any symbolic link leads to.
  log_path_ = sqlite3_filename_wal(sqlite3_db_filename(file_.getHandle(), "main"));
  file_id_ = platform::file_id(path_.c_str());
  log_id_ = platform::file_id(log_path_.c_str());
}

// The only time that SQLite writes to the file itself. What fails stays in the log.
void Database::checkpoint() {
  seal_.allow([this] {
    if (sqlite3_wal_checkpoint(file_.getHandle(), "main") != SQLITE_OK) seal_.doubt();
  });
}

bool Database::is_in_place() const {
  return platform::file_id(path_.c_str()) == file_id_ &&
         platform::file_id(log_path_.c_str()) == log_id_;
}

void Database::write_back() {
  const auto is_another = [](const std::string& path, const std::optional<platform::FileId>& ours) {
    const auto found = platform::file_id(path.c_str());
    return found && found != ours;
  };
  if (is_another(path_, file_id_) || is_another(log_path_, log_id_)) {
    throw std::runtime_error(
        "another parlor.db has taken its place. Move that one aside, once no server is using it.");
  }
  make_database(path_,
                [&](SQLite::Database& draft) { SQLite::Backup(draft, file_).executeStep(); });
  statements_.clear();
  file_ = open_existing(path_);
  prepare_to_write();
}

void Database::commit() {
  commit_queued();
  // Writing to a deleted file succeeds. Closing must not then remove a log that is another's.
  if (is_in_place()) return;
  checkpoint_on_close(file_, false);
  throw Gone(
      path_.string() + " has been deleted or moved. Put its folder back, or make an empty " +
      "one there and the server writes the database into it. Stopping it now loses the games.");
}

void Database::commit_queued() {
  if (queued_.empty()) return;
  if (syncing_ != durable_) {
    file_.exec(durable_ ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    syncing_ = durable_;
  }
  try {
    // One statement is a transaction by itself.
    const bool is_several = queued_.size() > 1 || has_work_;
    if (is_several) execute("BEGIN");
    for (const auto& write : queued_) write();
    if (is_several) execute("COMMIT");
  } catch (const std::exception&) {
    file_.tryExec("ROLLBACK");  // Fails harmlessly if SQLite has rolled back by itself.
    // The log may be what filled the disk. Once folded in, its space is used again.
    checkpoint();
    throw;
  }
  queued_.clear();
  has_work_ = false;
  durable_ = false;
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
