// The strip that shows the host a new device which asks for a name, and approves it with one key.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/model/roster_feed.hpp"

namespace parlor::tui {

class Approval {
 public:
  Approval(App& app, RosterFeed& feed) : app_(app), feed_(feed) {}

  void update(bool has_keys);
  WakeTime wake_time() const;
  // Returns the room that it leaves.
  Rect draw(Canvas& canvas, Rect room) const;
  // Says whether the key is one of its own.
  bool press(Key pressed);

 private:
  void show(const reply::RosterRow& device);
  std::size_t index_shown() const;
  // A key that was meant for something else must not approve a device that nobody has seen.
  bool too_new() const { return app_.now() < seen_at_; }

  App& app_;
  RosterFeed& feed_;
  std::optional<reply::RosterRow> shown_;
  bool has_keys_ = false;
  Time seen_at_;
};

}  // namespace parlor::tui
