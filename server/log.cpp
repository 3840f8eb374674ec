#include "server/log.hpp"

#include <mutex>

#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <unistd.h>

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
  sinks.push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file, 4 << 20, 3));
  logger().set_pattern("%Y-%m-%d %H:%M:%S %l: %v");
  logger().flush_on(spdlog::level::info);
  // A full disk is reported when the journal meets it, and the default handler can block.
  logger().set_error_handler([](const std::string&) {});
}

void info(const std::string& text) { write_line(spdlog::level::info, text); }
void warn(const std::string& text) { write_line(spdlog::level::warn, text); }
void error(const std::string& text) { write_line(spdlog::level::err, text); }

}  // namespace parlor::server::log
