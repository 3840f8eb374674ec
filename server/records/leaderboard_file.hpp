// One game's leaderboard on disk, which the host may change at any time.
// It blocks, so it belongs on the background thread.
#pragma once

#include "server/records/leaderboard_folder.hpp"
#include "server/records/standings.hpp"

namespace parlor::server {

class LeaderboardFile {
 public:
  LeaderboardFile(LeaderboardFolder& folder, std::string_view game);

  // Starts afresh from the file, if it has changed, and says whether it did.
  // Throws if it is unreadable.
  bool reload();
  // Until the next reload(), standings() throws `why`.
  void discard(std::exception_ptr why);
  // What was read, with all that has been added to it since.
  Standings& standings();
  // Replaces the file in one rename. False, with nothing done, if it has changed since it was read.
  bool write(const std::string& as_of);
  // Writes the file again if it is missing, and we know what it held.
  void put_back(const std::string& as_of);

 private:
  LeaderboardFolder& folder_;
  platform::Path path_;
  std::optional<platform::FileVersion> version_;  // Nothing if there was no file.
  std::optional<Standings> standings_;
  std::exception_ptr why_discarded_;
};

}  // namespace parlor::server
