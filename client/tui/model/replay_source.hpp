// The frames of a finished match, from a file or from a server.
#pragma once

#include "client/tui/app/time.hpp"
#include "client/tui/model/server_visit.hpp"

namespace parlor::tui {

class ReplaySource {
 public:
  // Throws if it is no replay.
  static std::unique_ptr<ReplaySource> from_file(const platform::Path& path);
  static std::unique_ptr<ReplaySource> from_server(VisitPtr visit, reply::Replay summary);
  virtual ~ReplaySource() = default;

  virtual const reply::Replay& summary() const = 0;
  // Nothing while it is on its way: ask again after any message, and at the wake time.
  // Throws if it cannot be had.
  virtual std::optional<reply::Frame> frame(int index, Time now) = 0;
  virtual WakeTime wake_time(Time /*now*/) const { return std::nullopt; }
};

// Copies a replay to a file a little at a time. The file appears only when it is whole.
class Export {
 public:
  Export(ReplaySource& source, platform::Path path);
  Export(const Export&) = delete;
  Export& operator=(const Export&) = delete;
  ~Export();

  enum class Status : std::uint8_t { waiting, ready, done };
  // Throws if the file cannot be written.
  Status advance(Time now);
  int frames_written() const { return written_; }
  const platform::Path& path() const { return path_; }

 private:
  void write(const std::string& bytes);

  ReplaySource& source_;
  platform::Path path_;
  platform::Path draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int written_ = 0;
};

}  // namespace parlor::tui
