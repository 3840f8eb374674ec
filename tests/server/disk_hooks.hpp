// Lets a test step in at this process's system calls, for as long as the object lives.
#pragma once

#include <functional>

#include "platform/files.hpp"

namespace parlor::test {

struct DiskHooks {
  DiskHooks();
  DiskHooks(const DiskHooks&) = delete;
  DiskHooks& operator=(const DiskHooks&) = delete;
  ~DiskHooks();

  // If it returns false, the rename fails with EIO.
  std::function<bool(const platform::Path& from)> may_rename;
  // Runs once, when a file has been written and is about to be synced.
  std::function<void()> at_next_fsync;
};

}  // namespace parlor::test
