#include "server/records/leaderboard_folder.hpp"

#include "platform/command_line.hpp"

namespace parlor::server {

void LeaderboardFolder::claim() {
  if (lock_ && platform::file_id(path_.c_str()) == id_) return;
  platform::make_folder(path_);
  lock_ = platform::lock_folder(path_);
  if (!lock_) {
    throw platform::InUse("Another server is using the leaderboards in " + path_.string() +
                          ", so stop it or choose another --leaderboard-dir.");
  }
  id_ = platform::file_id(path_.c_str());
}

}  // namespace parlor::server
