// The frames of a finished match, from a file or from a server.
#pragma once

#include "client/tui/app/time.hpp"
#include "client/tui/session/session.hpp"

namespace parlor::tui {

class Reel {
 public:
  // Throws if it is no replay.
  static std::unique_ptr<Reel> from_file(const platform::Path& path);
  static std::unique_ptr<Reel> from_server(SessionPtr session, reply::Replay summary);
  virtual ~Reel() = default;

  virtual const reply::Replay& summary() const = 0;
  // Nothing while it is on its way: ask again after any message, and at the alarm.
  // Throws if it cannot be had.
  virtual std::optional<reply::Frame> frame(int index, Time now) = 0;
  virtual Alarm alarm(Time /*now*/) const { return std::nullopt; }
};

// Copies a reel to a file a little at a time. The file appears only when it is whole.
class Export {
 public:
  Export(Reel& reel, platform::Path path);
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

  Reel& reel_;
  platform::Path path_;
  platform::Path draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int written_ = 0;
};

}  // namespace parlor::tui
