// A host may open a leaderboard, have a result written meanwhile, and then save the old copy over
// it. Remembering what our recent writes changed lets us see that, and add those results again.
#pragma once

#include "server/records/standings.hpp"

namespace parlor::server {

struct Change {
  std::string name;
  std::optional<Tally> before;  // Nothing for a new name.
  Tally added;

  static void fields(auto& f, auto& m) {
    f("name", m.name);
    f("before", m.before);
    f("added", m.added);
  }
};

struct RecentWrite {
  std::int64_t time = 0;  // Seconds since 1970.
  // A few names from the file before, to tell an edit of it from an unrelated file dropped in.
  // Nothing if there was no file.
  std::optional<std::vector<std::string>> sample;
  std::vector<Change> changes;

  static void fields(auto& f, auto& m) {
    f("time", m.time);
    f("sample", m.sample);
    f("changes", m.changes);
  }
};

using RecentWrites = std::vector<RecentWrite>;  // Oldest first.

inline constexpr std::chrono::seconds edit_window = std::chrono::hours(12);

// How many of the newest writes the file lacks, going by which version its rows match best.
std::size_t count_missing(const RecentWrites& writes, const Standings& file);

// Drops those made long before `time`, and the oldest of too many.
void forget_old(RecentWrites& writes, std::int64_t time);

}  // namespace parlor::server

template <>
struct parlor::json::Fields<parlor::server::Tally> {
  static constexpr bool positional = true;
  static void fields(auto& f, auto& tally) {
    f("won", tally.won, a_count);
    f("played", tally.played, a_count);
  }
};
