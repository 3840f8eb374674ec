#include "tests/server/disk_hooks.hpp"

#include <cstdio>

#include <dlfcn.h>
#include <fcntl.h>

namespace parlor::test {
namespace {

DiskHooks* disk_hooks = nullptr;

}  // namespace

DiskHooks::DiskHooks() { disk_hooks = this; }
DiskHooks::~DiskHooks() { disk_hooks = nullptr; }

}  // namespace parlor::test

// The program's own definitions come before the C library's.
extern "C" int rename(const char* from, const char* to) {
  const auto* hooks = parlor::test::disk_hooks;
  if (hooks == nullptr || !hooks->may_rename || hooks->may_rename(from)) {
    return ::renameat(AT_FDCWD, from, AT_FDCWD, to);
  }
  errno = EIO;
  return -1;
}

extern "C" int fsync(int file) {
  auto* hooks = parlor::test::disk_hooks;
  if (hooks != nullptr && hooks->at_next_fsync) std::exchange(hooks->at_next_fsync, {})();
  return reinterpret_cast<int (*)(int)>(::dlsym(RTLD_NEXT, "fsync"))(file);
}
