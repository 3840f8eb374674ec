// The folder of the leaderboard files, which belongs to one server at a time.
#pragma once

#include "platform/files.hpp"

namespace parlor::server {

class LeaderboardFolder {
 public:
  explicit LeaderboardFolder(platform::Path path) : path_(std::move(path)) { claim(); }

  const platform::Path& path() const { return path_; }
  // The host may have deleted or replaced it since the last call. Makes the folder, but not its
  // parents. Throws platform::InUse if another server has it.
  void claim();

 private:
  platform::Path path_;
  platform::Descriptor lock_;
  std::optional<platform::FileId> id_;
};

}  // namespace parlor::server
