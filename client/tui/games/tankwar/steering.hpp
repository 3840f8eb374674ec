// Which keys drive which tank, for up to four people at one keyboard.
#pragma once

#include "client/tui/games/play_status.hpp"
#include "client/tui/widgets/chrome.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

class Steering {
 public:
  // Between keys that turn a tank as its driver sees it, and keys that name directions on the map.
  void switch_view() { by_screen_ = !by_screen_; }

  static bool is_key(Key pressed, int tanks);
  std::optional<tankwar::Action> action_for(Key pressed, Seat seat, tankwar::Pose pose,
                                            const PlayStatus& status) const;
  // What the map shows on the cell that the action leads to.
  char32_t signpost(tankwar::Action action, Seat seat, tankwar::Pose pose,
                    const PlayStatus& status) const;
  Hints hints(const PlayStatus& status) const;

 private:
  std::size_t direction_of(tankwar::Action action, tankwar::Pose pose) const;

  bool by_screen_ = false;
};

}  // namespace parlor::tui
