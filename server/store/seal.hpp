// Spares a large database the check for damage, which reads all of it, at most starts.
//
// A server that stops in good order leaves a note of how the file stood, provided that nobody else
// has written to it since it was checked and no statement has failed. The next start trusts a file
// that still fits the note, until the month is out: a disk may also decay by itself.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "platform/files.hpp"

namespace parlor::server {

class Seal {
 public:
  explicit Seal(platform::Path database,
                std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

  // Whether the file is as it was left.
  bool is_intact() const;
  // The file is sound as it stands, and is now in use.
  void open();
  // Whatever `write` does to the file keeps it sound.
  void allow(const std::function<void()>& write);
  void doubt() { sound_as_.reset(); }
  // A small file gets no note, and so is always checked. So is any, if this fails.
  void close() const noexcept;

 private:
  // Nothing if the file is missing.
  std::optional<std::string> describe_file() const;

  platform::Path database_;
  platform::Path note_;
  std::chrono::months month_;
  std::optional<std::string> sound_as_;
};

}  // namespace parlor::server
