// Everything that the server remembers. Changes wait in memory until commit().
#pragma once

#include <memory>
#include <optional>
#include <set>

#include "platform/files.hpp"
#include "protocol/server_messages.hpp"
#include "server/store/journal.hpp"

namespace parlor::server {

class Store {
 public:
  static constexpr int max_saves = 100'000;

  Store(const std::string& path, const platform::Path& leaderboard_dir, std::int64_t history_bytes);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  Database& database() { return *database_; }
  Journal& journal() { return *journal_; }
  // Whether anything but journal entries is waiting.
  bool has_changes() const;
  // All or nothing. After it throws, it may be tried again.
  void commit();

  struct Row {
    MatchId match = 0;
    std::string text;
  };

  // Tables that are open, whatever their phase.
  MatchId new_match() { return ++last_match_; }
  void put_table(MatchId match, std::string record);
  // Its steps go with it, unless the history has them.
  void remove_table(MatchId match);
  std::vector<Row> tables();

  // Finished matches. Adding one drops the oldest past the size limit.
  struct Finished {
    reply::Replay summary;
    std::string opening;
    std::string steps;
  };
  std::int64_t add_to_history(MatchId match, reply::Replay summary, std::string opening,
                              std::size_t step_bytes);
  reply::History history(const request::Page& page);
  std::optional<Finished> finished(std::int64_t id);

  // Saved games that have not been played on.
  struct Ticket {
    std::int64_t id = 0;
    bool ranked = false;
  };
  void add_save(std::string digest, bool ranked, std::string owner, const reply::Saved& saved);
  std::optional<Ticket> find_save(const std::string& digest);
  void use_save(Ticket ticket);
  reply::Saves saves_of(const std::string& owner);

 private:
  std::vector<Row> rows(const char* sql);

  std::unique_ptr<Database> database_;
  std::optional<Journal> journal_;
  std::int64_t history_limit_;
  MatchId last_match_ = 0;
  std::int64_t last_history_id_ = 0;
  std::int64_t history_bytes_so_far_ = 0;
  std::set<std::int64_t> saves_used_;  // Since the last commit.
};

}  // namespace parlor::server
