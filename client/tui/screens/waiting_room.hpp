// The panel beside the board before play: the seats, and the Start button.
#pragma once

#include "client/tui/screens/screens.hpp"

namespace parlor::tui {

inline bool is_free(const reply::SeatInfo& seat) {
  return seat.presence == Presence::open || seat.presence == Presence::reserved;
}

class WaitingRoom {
 public:
  WaitingRoom(App& app, LocalPlayers& local_players, VisitPtr visit)
      : app_(app),
        local_players_(local_players),
        visit_(std::move(visit)),
        addresses_(lan_addresses(visit_->access())),
        is_private_(visit_->access().is_private()) {}

  // Returns the room that it leaves.
  Rect draw(Canvas& canvas, Rect room) const;
  Hints hints() const;
  void press(Key pressed);

 private:
  const reply::Table& table() const { return local_players_.mirror()->table(); }
  // The seat that the keys act on: the first free one until the user picks another.
  Seat chosen() const;
  std::optional<Seat> first_free() const;
  bool can_invite() const { return !is_private_ && first_free() && local_players_.is_seated(); }

  App& app_;
  LocalPlayers& local_players_;
  VisitPtr visit_;
  std::vector<std::string> addresses_;
  bool is_private_;  // Then Enter starts, as on the set-up form: nobody else can be rushed.
  std::optional<Seat> picked_;
};

}  // namespace parlor::tui
