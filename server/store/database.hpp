// The SQLite file: opening it safely, and writing to it in groups.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/files.hpp"
#include "server/store/seal.hpp"
#include "server/store/sqlite.hpp"

namespace parlor::server {

struct Blob {
  std::string bytes;
};

class Database {
 public:
  // Its files are no longer where the next start would look for them.
  struct Gone : std::runtime_error {
    using runtime_error::runtime_error;
  };

  // Makes it if there is none. Throws, leaving the files as they are, if it is damaged or a newer
  // version wrote it. An upgrade may need the leaderboards' folder.
  Database(platform::Path path, const platform::Path& leaderboard_dir);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // Calls `row` with each row that the query gives. `sql` must be a literal: it keys a cache.
  void query(const char* sql, const auto& row, const auto&... values) {
    const Prepared prepared{statement(sql), seal_};
    [[maybe_unused]] int index = 0;
    (bind(prepared.statement, ++index, values), ...);
    while (prepared.statement.executeStep()) row(prepared.statement);
  }
  // The first column of the last row, or 0.
  std::int64_t number(const char* sql, const auto&... values) {
    std::int64_t found = 0;
    query(sql, [&](SQLite::Statement& row) { found = row.getColumn(0).getInt64(); }, values...);
    return found;
  }

  // Queues a statement for the next commit.
  void write(const char* sql, auto... values) {
    queued_.emplace_back([this, sql, ... values = std::move(values)] { execute(sql, values...); });
  }
  // Queues work that must read what is queued before it. It runs inside the next commit, again
  // if that is tried again, and writes with execute().
  void in_commit(std::function<void()> work) {
    queued_.push_back(std::move(work));
    has_work_ = true;
  }
  void execute(const char* sql, const auto&... values) {
    query(sql, [](SQLite::Statement&) {}, values...);
  }
  // Makes the next commit survive a power cut. Every commit survives a killed process.
  void make_durable() { durable_ = true; }
  bool has_queued() const { return !queued_.empty(); }
  // All or nothing. If it throws, it may be tried again.
  void commit();

  void drop_cache() { file_.tryExec("PRAGMA shrink_memory"); }

  bool is_in_place() const;
  // Writes the database to its path again, from the deleted files that it still has open.
  // Throws, rather than replace another database.
  void write_back();

 private:
  struct Prepared {
    SQLite::Statement& statement;
    Seal& seal;
    // Resetting tells whether the last step failed.
    ~Prepared() {
      if (statement.tryReset() != SQLite::OK) seal.doubt();
    }
  };
  SQLite::Statement& statement(const char* sql);
  static void bind(SQLite::Statement& statement, int index, std::int64_t value);
  static void bind(SQLite::Statement& statement, int index, const std::string& value);
  static void bind(SQLite::Statement& statement, int index, const Blob& value);
  template <class T>
  static void bind(SQLite::Statement& statement, int index, const std::optional<T>& value) {
    value ? bind(statement, index, *value) : statement.bind(index);
  }
  void commit_queued();
  int checked_version();
  void prepare_to_write();
  void checkpoint();

  platform::Path path_;
  std::string log_path_;  // Of the write-ahead log.
  Seal seal_;
  bool was_sealed_;
  SQLite::Database file_;
  std::optional<platform::FileId> file_id_;
  std::optional<platform::FileId> log_id_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
  std::vector<std::function<void()>> queued_;
  bool has_work_ = false;
  bool durable_ = false;
  bool syncing_ = true;
};

}  // namespace parlor::server
