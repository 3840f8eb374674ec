// Preloaded, this makes every folder behave like a shared one: syncing it fails with the errno in
// FOLDER_SYNC_ERROR, and setting permissions with the one in CHMOD_ERROR.
#include <cerrno>
#include <cstdlib>

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

int fail_with(const char* variable) {
  errno = static_cast<int>(std::strtol(std::getenv(variable), nullptr, 10));
  return -1;
}

}  // namespace

extern "C" {

int fsync(int file) {
  struct stat status{};
  if (::fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) return fail_with("FOLDER_SYNC_ERROR");
  return static_cast<int>(::syscall(SYS_fsync, file));
}
int fdatasync(int file) { return fsync(file); }

int chmod(const char* /*path*/, mode_t /*mode*/) { return fail_with("CHMOD_ERROR"); }
int fchmod(int /*file*/, mode_t /*mode*/) { return fail_with("CHMOD_ERROR"); }
int fchmodat(int /*folder*/, const char* /*path*/, mode_t /*mode*/, int /*flags*/) {
  return fail_with("CHMOD_ERROR");
}
}
