// A replay file: a `replay` line, then one `frame` line for each state of the match.
// It holds what spectators saw and no more, so it plays without a server or a seed.
#pragma once

#include <istream>
#include <memory>

#include "protocol/codec.hpp"

namespace parlor {

// Write one with encode(): the reply::Replay, then each reply::Frame.
class ReplayFile {
 public:
  // Finds the lines but parses only the first. Throws a Refusal that names the line and the fault.
  explicit ReplayFile(std::unique_ptr<std::istream> input);

  const reply::Replay& header() const { return header_; }
  // From 0 to header().frames - 1. Throws likewise.
  reply::Frame frame(int index);

 private:
  struct Line {
    std::streamoff offset = 0;
    std::uint32_t size = 0;
    int number = 0;
  };
  void find_lines();
  void read_header(int number, std::string_view text);
  std::optional<ServerMessage> decode(int number, std::string_view text);

  std::unique_ptr<std::istream> input_;
  std::vector<Line> lines_;
  json::Document document_;
  reply::Replay header_;
};

}  // namespace parlor
