// Tells a key that is held or hammered from one that is pressed afresh.
#pragma once

#include <utility>

#include "client/tui/app/time.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

class KeyRun {
 public:
  // Notes the key, and says whether it only goes on with a run of the same.
  bool continues(Key pressed, Time now) {
    // A held key waits for up to 660 ms before it first repeats.
    const bool same = pressed == key_ && now - pressed_at_ < Millis(running_ ? 400 : 700);
    key_ = pressed;
    pressed_at_ = now;
    running_ = same;
    return same;
  }

 private:
  Key key_ = 0;
  Time pressed_at_;
  bool running_ = false;
};

// A key that switches something each time that it is pressed, but only once if it is held.
class ToggleKey {
 public:
  // Says whether to switch now. A second press looks like a held key's first repeat, so it comes
  // due only when no third follows at once.
  bool press(bool in_a_run, Time now) {
    constexpr Millis between_repeats{150};
    const bool repeats = now < std::exchange(pressed_at_, now) + between_repeats;
    due_at_ = in_a_run && !repeats ? WakeTime(now + between_repeats) : std::nullopt;
    return !in_a_run;
  }
  bool has_come_due(Time now) { return due_at_ && now >= *due_at_ && std::exchange(due_at_, {}); }
  WakeTime wake_time() const { return due_at_; }

 private:
  Time pressed_at_;
  WakeTime due_at_;
};

}  // namespace parlor::tui
