// A round robin, played on several threads.
#pragma once

#include <functional>
#include <map>

#include "client/bot/arena/bout.hpp"
#include "platform/files.hpp"

namespace parlor::arena {

struct ArenaPlan {
  AnySetup setup;
  bool random_starts = true;  // For Tank War: mirrored, so that neither seat is favoured.
  std::vector<Entrant> entrants;
  bool gauntlet = false;  // Only the pairs that have the first entrant.
  int games = 100;        // For each pair.
  std::uint64_t seed = 0;
  int jobs = 1;
  platform::Path losses_dir;  // If set, gets a replay of each game that the first entrant loses.
};

// The games of one pair, counted from the side of the first.
struct HeadToHead {
  std::array<std::size_t, 2> pair{};  // Places in the plan's entrants.
  int won = 0;
  int drawn = 0;
  int lost = 0;
  std::int64_t turns = 0;
  std::map<std::string, int> endings{};

  int played() const { return won + drawn + lost; }
};

struct ArenaResults {
  std::vector<HeadToHead> tallies;
  std::vector<MoveTimes> times;  // For each entrant, from the games played in this process.
};

// The same plan gives the same tallies with any number of jobs, if the programs in it repeat too.
// After an interrupt it returns the games that were finished.
ArenaResults run_round_robin(
    const ArenaPlan& plan,
    const std::function<void(std::int64_t done, std::int64_t all)>& progress);

}  // namespace parlor::arena
