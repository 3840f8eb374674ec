#include "server/records/replayer.hpp"

#include "protocol/codec.hpp"
#include "protocol/wording/wording.hpp"

namespace parlor::server {
namespace {

constexpr int bookmark_every = 4096;
constexpr std::size_t max_page_bytes = max_server_line / 2;

}  // namespace

Replayer::Replayer(reply::Replay summary, const Opening& opening, std::string steps)
    : summary_(std::move(summary)), steps_(std::move(steps)), bookmarks_{{Engine(opening)}} {}

std::string Replayer::lines(const request::Page& page, bool narrated) {
  reply::Replay header = summary_;
  header.page_frames = 0;
  const int end = std::min(page.offset + page.count, summary_.frames);
  if (page.offset >= end) return encode(header);

  std::string text;
  Position position =
      bookmarks_[std::min<std::size_t>(page.offset / bookmark_every, bookmarks_.size() - 1)];
  reply::Frame frame;
  frame.match = summary_.match;
  for (int seq = page.offset; seq < end && text.size() < max_page_bytes; ++seq) {
    while (position.engine.seq() < seq) advance(position);
    position.engine.describe(frame, true);
    frame.busy_ms = static_cast<int>(position.engine.animation().count());
    if (narrated) text += encode(narration_of(frame, summary_.players));
    text += encode(frame);
    ++*header.page_frames;
  }
  return encode(header) + text;
}

void Replayer::advance(Position& position) {
  std::string_view rest = std::string_view(steps_).substr(position.offset);
  position.engine.apply_stored(rest);
  position.offset = steps_.size() - rest.size();
  if (position.engine.seq() == std::ssize(bookmarks_) * bookmark_every) {
    bookmarks_.push_back(position);
  }
}

}  // namespace parlor::server
