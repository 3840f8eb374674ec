// The accepted commands of every match, as bytes.
//
// Writing each to its own match would touch a page a match on every commit. So a commit appends
// one row for all matches to `journal`, and now and then a sweep files those bytes by match in
// `steps` and drops the rows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace parlor::server {

class Database;
using MatchId = std::int64_t;

class Journal {
 public:
  // The end of an open match.
  struct Tail {
    MatchId match = 0;
    std::size_t offset = 0;  // Bytes before it, which are filed.
    std::string bytes{};
  };

  // Files whatever the last run left unswept.
  explicit Journal(Database& database);

  // Every committed byte of a match that is not open.
  std::string read(MatchId match);
  // Starts appending to a match that has `size` bytes already.
  Tail& open(MatchId match, std::size_t size);
  void append(Tail& tail, std::string_view bytes);
  // Files what is left of a match, and returns its whole size.
  std::size_t close(Tail& tail);

  // Queues the appended bytes for the next commit, with a slice of the sweep if one is due.
  void stage();

 private:
  void file(Tail& tail);
  void take_up(std::string_view entries);
  void sweep_a_little();

  Database& database_;
  std::unordered_map<MatchId, Tail> tails_;
  std::string entries_;  // Since the last stage(): match, offset, size, bytes.

  std::int64_t last_row_ = 0;
  std::size_t bytes_since_sweep_ = 0;
  std::vector<MatchId> to_file_;  // What the running sweep has left to do, and then
  std::int64_t swept_row_ = 0;    // the rows after this one,
  std::int64_t sweep_end_ = 0;    // up to this.
};

}  // namespace parlor::server
