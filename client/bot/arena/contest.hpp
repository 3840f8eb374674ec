// Plays a schedule on several threads.
#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "client/bot/arena/archive.hpp"
#include "client/bot/arena/tally.hpp"

namespace parlor::arena {

// The same plan gives the same tally with any number of jobs, if the programs in it repeat too.
class Contest {
 public:
  // Of the games that this run has to play.
  using Progress = std::function<void(std::int64_t done, std::int64_t all)>;
  struct Played {
    std::int64_t number = 0;
    Fixture fixture;
    GameResult result;
  };

  // `archive` may be null. `losses_dir`, if set, gets each game that the first entrant loses.
  Contest(const ArenaPlan& plan, Archive* archive, platform::Path losses_dir);

  // Tries out the programs that have no failure yet in `unfit`, which is by entrant, and leaves out
  // all that then have one. Returns the names of those that changed since the archive's games.
  std::vector<std::string> admit(std::vector<std::optional<Failure>> unfit);
  // After an interrupt it returns with the games that were finished.
  void play(const Progress& progress);

  const Tally& tally() const { return tally_; }
  std::int64_t size() const { return schedule_ ? schedule_->size() : 0; }
  std::int64_t already_played() const { return already_played_; }
  // In order, and only with an archive.
  const std::vector<Played>& games() const { return games_; }

 private:
  // Calls `task` with each number below `count`, until there is a reason to stop.
  void in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& task);
  GameResult blank_result(const Fixture& fixture) const;
  void play_one(std::int64_t number, const Progress& progress);
  void keep(Played& game, const BoutRecord& record, const std::string& replay);
  void count(Played game);
  void count_first_waiting();

  const ArenaPlan& plan_;
  Archive* archive_;
  platform::Path losses_dir_;
  std::vector<std::string> versions_;
  std::optional<Schedule> schedule_;
  std::int64_t already_played_ = 0;

  std::mutex mutex_;
  Tally tally_;
  std::map<std::int64_t, Played> waiting_;  // For an earlier game to finish.
  std::vector<Played> games_;
  std::set<std::pair<int, std::string>> failures_seen_;
  std::int64_t done_ = 0;
};

}  // namespace parlor::arena
