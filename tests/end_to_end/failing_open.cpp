// Preloaded, this lets no server.log be opened while the file named in NO_LOG_WHILE exists.
#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

extern "C" int open(const char* path, int flags, ...) {
  if (std::string_view(path).ends_with("/server.log") &&
      ::access(std::getenv("NO_LOG_WHILE"), F_OK) == 0) {
    errno = ENOSPC;
    return -1;
  }
  std::va_list rest;
  va_start(rest, flags);
  const int mode = (flags & O_CREAT) != 0 ? va_arg(rest, int) : 0;
  va_end(rest);
  return ::openat(AT_FDCWD, path, flags, mode);
}
