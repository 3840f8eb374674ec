#include "server/log.hpp"

#include <array>
#include <ctime>
#include <format>
#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "platform/files.hpp"
#include "protocol/text.hpp"

namespace parlor::server::log {
namespace {

// Drops a line rather than wait for a stalled pipe or a stopped terminal.
void write_to_console(std::string line) {
  constexpr std::size_t fits_without_waiting = 512;  // The least PIPE_BUF that POSIX allows.
  line.resize(std::min(line.size(), fits_without_waiting));
  line.back() = '\n';
  pollfd console{STDERR_FILENO, POLLOUT, 0};
  if (::poll(&console, 1, 0) != 1 || console.revents != POLLOUT) return;
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, line.data(), line.size());
}

// After it throws, it tries afresh with the next line. It never makes a deleted data directory
// again.
class LogFile {
 public:
  explicit LogFile(platform::Path path) : path_(std::move(path)) { reopen(); }

  void write(const std::string& line) {
    const auto version = platform::version_of(path_);
    const bool full = version && version->size + std::ssize(line) > max_bytes;
    if (full) rotate();
    if (full || !file_ || !version || version->inode != inode_) reopen();
    [[maybe_unused]] const auto written = ::write(file_.get(), line.data(), line.size());
  }

 private:
  static constexpr std::int64_t max_bytes = 4 << 20;
  static constexpr int old_files = 3;

  void rotate() const {
    for (int age = old_files; age > 0; --age) {
      if (std::filesystem::exists(aged(age - 1))) std::filesystem::rename(aged(age - 1), aged(age));
    }
  }

  // server.log, server.1.log and so on.
  platform::Path aged(int age) const {
    if (age == 0) return path_;
    return platform::Path(path_).replace_extension(std::to_string(age) +
                                                   path_.extension().string());
  }

  void reopen() {
    file_ = {};
    platform::make_folder(path_.parent_path());
    file_ = platform::Descriptor(
        ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file_) platform::throw_errno("Cannot write " + path_.string());
    inode_ = platform::version_of(path_).value().inode;
  }

  platform::Path path_;
  platform::Descriptor file_;
  std::uint64_t inode_ = 0;
};

std::mutex log_mutex;
std::optional<LogFile> log_file;
bool console_gets_trouble = false;
bool console_gets_all = false;

void write_line(std::string_view level, const std::string& text) {
  const std::scoped_lock lock(log_mutex);
  if (!log_file) return;
  // std::chrono's time zones would read their whole database first.
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%F %T", ::localtime_r(&now, &local));
  const std::string line = std::format("{} {}: {}\n", date.data(), level, printable(text));
  if (level == "info" ? console_gets_all : console_gets_trouble) write_to_console(line);
  try {
    log_file->write(line);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The journal reports a bad disk.
  }
}

}  // namespace

void open(const std::string& file, bool also_to_console) {
  log_file.emplace(file);
  console_gets_trouble = also_to_console;
  // A person at a terminal likes to see games come and go; a service manager does not.
  console_gets_all = also_to_console && ::isatty(STDERR_FILENO) != 0;
}

void info(const std::string& text) { write_line("info", text); }
void warn(const std::string& text) { write_line("warning", text); }
void error(const std::string& text) { write_line("error", text); }

}  // namespace parlor::server::log
