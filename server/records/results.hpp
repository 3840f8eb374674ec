// The record: every result, with its places. Nothing here is ever changed or pruned.
#pragma once

#include "protocol/server_messages.hpp"

namespace parlor::server {

class Database;

// What a table reports when its game is over.
struct MatchResult {
  AnySetup setup;
  std::vector<reply::SeatInfo> seats;
  PlacedResult result;
  bool ranked = false;
  bool is_private = false;
  std::int64_t finished_at = 0;  // Seconds since 1970.

  AnyGame game() const { return all_games[setup.index()]; }
};

// Counts up in the order in which games finished.
using ResultId = std::int64_t;

class Results {
 public:
  explicit Results(Database& database);

  // Queues it for the match's last commit. `stamp` is the random name by which a leaderboard
  // file's `as_of` knows it, and `replay` is its id in the history.
  ResultId add(const MatchResult& match, std::string stamp, std::int64_t replay);

 private:
  Database& database_;
  ResultId last_;
};

}  // namespace parlor::server
