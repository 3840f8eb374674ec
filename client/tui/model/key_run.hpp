// Tells a key that is held or hammered from one that is pressed afresh.
#pragma once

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

}  // namespace parlor::tui
