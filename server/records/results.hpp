// The record: every result, with its places. No result is ever changed or pruned.
#pragma once

#include <functional>
#include <span>

#include "server/finished_match.hpp"

namespace parlor::server {

class Database;
struct Services;

// Counts up in the order in which games finished.
using ResultId = std::int64_t;

// A result's random name, by which a leaderboard file's `as_of` knows it. It is "r" and 16
// hexadecimal digits, in which a spreadsheet sees no number, date or formula.
std::string new_stamp(const Services& services);
std::string stamp_from(const std::function<void(std::span<unsigned char>)>& fill_random);
// Whether new_stamp() could have made it, in any letter case.
bool looks_like_stamp(std::string_view text);

struct StampedResult {
  ResultId id = 0;
  std::string stamp;
};

// A game played, for one person's row of a leaderboard.
struct CountedPlace {
  StampedResult result;
  std::string name;
  bool won = false;
};

class Results {
 public:
  explicit Results(Database& database);

  // Queues it for the match's last commit. `replay` is its id in the history.
  ResultId add(const MatchResult& match, std::string stamp, std::int64_t replay);

  // These see only what has been committed. 0 stands for no result.
  ResultId last_committed();
  ResultId id_of(const AnyGame& game, std::string_view stamp);
  std::optional<StampedResult> find(const AnyGame& game, ResultId id);
  // Oldest first, from the results after `after` up to and including `last`.
  std::vector<CountedPlace> counted_places(const AnyGame& game, ResultId after, ResultId last);

  // The newest result that has been written to the game's leaderboard file.
  ResultId last_written(const AnyGame& game);
  void set_last_written(const AnyGame& game, ResultId id);

 private:
  Database& database_;
  ResultId last_;
};

}  // namespace parlor::server
