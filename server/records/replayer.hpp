#pragma once

#include "engine/engine.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::server {

// Makes the frames of a finished match by running it again.
class Replayer {
 public:
  Replayer(reply::Replay summary, const Opening& opening, std::string steps);

  // The `replay` line and the page's frames: fewer if they pass 512 KiB.
  std::string lines(const request::Page& page, bool narrated);

 private:
  struct Position {
    Engine engine;
    std::size_t offset = 0;  // Into the steps.
  };
  void advance(Position& position);

  reply::Replay summary_;
  std::string steps_;
  std::vector<Position> bookmarks_;  // Evenly spaced, as far as the match has been run.
};

}  // namespace parlor::server
