// The folder of --out: a journal of the games, with their replays and the programs' logs.
#pragma once

#include <fstream>
#include <map>

#include "client/bot/arena/game_result.hpp"
#include "client/bot/arena/schedule.hpp"

namespace parlor::arena {

// Fit for any file system, and different for different names.
std::string file_name_for(const std::string& name);

// For one thread at a time.
class Archive {
 public:
  // Takes the folder's seed into `plan` unless one was given. Throws a Refusal, having changed
  // nothing, if the folder holds something other than a competition with this plan's settings.
  Archive(platform::Path folder, ArenaPlan& plan, bool seed_given);

  const platform::Path& folder() const { return folder_; }
  platform::Path log_of(const std::string& name) const;

  bool has_games_of(const std::string& name, const std::string& version) const;
  // Drops what other versions of this entrant left, and says whether there were any.
  bool forget_other_versions(const std::string& name, const std::string& version);
  // Call it after those, and before add().
  void begin();

  // The game with this round, players and versions, if it has been played.
  const GameResult* find(const GameResult& game) const;
  bool has_room_for(std::size_t replay_bytes) const;
  // `replay` may be empty. `output` is by seat.
  const GameResult& add(GameResult game, std::string_view replay,
                        const std::vector<std::string>& output);

 private:
  void read(ArenaPlan& plan, bool seed_given);
  platform::Path replay_of(const GameResult& game) const;
  void log(const GameResult& game, Seat seat, std::string_view output) const;

  platform::Path folder_;
  platform::Path journal_path_ = folder_ / "competition.jsonl";
  platform::Descriptor lock_;
  std::string settings_;
  std::map<std::string, GameResult> games_;
  std::ofstream journal_;
  std::uintmax_t replay_bytes_ = 0;
};

}  // namespace parlor::arena
