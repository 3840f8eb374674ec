#include "server/log.hpp"

#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include "platform/files.hpp"
#include "protocol/text.hpp"

namespace parlor::server::log {
namespace {

// Drops a line rather than wait for a stalled pipe or a stopped terminal.
class ConsoleSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    constexpr std::size_t fits_without_waiting = 512;  // The least PIPE_BUF that POSIX allows.
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    line.resize(std::min(line.size(), fits_without_waiting));
    line[line.size() - 1] = '\n';
    pollfd console{STDERR_FILENO, POLLOUT, 0};
    if (::poll(&console, 1, 0) != 1 || console.revents != POLLOUT) return;
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, line.data(), line.size());
  }
  void flush_() override {}
};

// spdlog's rotating sink crashes after a rotation that fails, and makes a deleted data directory
// again. This one drops the line, by throwing, and tries afresh with the next.
class FileSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit FileSink(platform::Path path) : path_(std::move(path)) { reopen(); }

 private:
  static constexpr std::int64_t max_bytes = 4 << 20;
  static constexpr int old_files = 3;

  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    const auto version = platform::version_of(path_);
    const bool full = version && version->size + std::ssize(line) > max_bytes;
    if (full) rotate();
    if (full || !file_ || !version || version->inode != inode_) reopen();
    [[maybe_unused]] const auto written = ::write(file_.get(), line.data(), line.size());
  }
  void flush_() override {}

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

spdlog::logger& logger() {
  static spdlog::logger one("parlor");
  return one;
}

void write_line(spdlog::level::level_enum level, const std::string& text) {
  const std::string safe = printable(text);
  logger().log(spdlog::source_loc{}, level, spdlog::string_view_t(safe));
}

}  // namespace

void open(const std::string& file, bool also_to_console) {
  auto& sinks = logger().sinks();
  if (also_to_console) {
    sinks.push_back(std::make_shared<ConsoleSink>());
    // A person at a terminal likes to see games come and go; a service manager does not.
    sinks.back()->set_level(::isatty(STDERR_FILENO) != 0 ? spdlog::level::info
                                                         : spdlog::level::warn);
  }
  sinks.push_back(std::make_shared<FileSink>(file));
  logger().set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
  // A full disk is reported when the journal meets it, and the default handler can block.
  logger().set_error_handler([](const std::string&) {});
}

void info(const std::string& text) { write_line(spdlog::level::info, text); }
void warn(const std::string& text) { write_line(spdlog::level::warn, text); }
void error(const std::string& text) { write_line(spdlog::level::err, text); }

}  // namespace parlor::server::log
