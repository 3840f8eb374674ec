// The host's part of the lobby: how friends get in, the devices that wait, and stopping.
#pragma once

#include "client/tui/screens/approval.hpp"
#include "client/tui/screens/invitation.hpp"

namespace parlor::tui {

class LobbyHosting {
 public:
  LobbyHosting(App& app, const Screen& lobby, VisitPtr visit)
      : app_(app), lobby_(lobby), visit_(std::move(visit)) {}

  // One of these in each of the lobby's updates.
  void update();
  void note_covered();
  // Says whether the notice is one of its own.
  bool hear(const reply::Notice& notice);
  WakeTime wake_time() const;

  // Null if there is none, or if a list in the lobby has more need of the room.
  const Invitation* code_beside(const Canvas& canvas, bool has_tables) const;
  // Returns the room that it leaves.
  Rect draw(Canvas& canvas, Rect room) const;
  // Says whether the key is one of its own.
  bool press(Key pressed);

  // It takes the whole screen, and every key.
  bool shows_large_code() const { return shows_large_code_; }
  void draw_large_code(Canvas& canvas) const;

  std::optional<std::string> before_interrupt() const;
  // Closes the lobby, after asking if that would disconnect anybody.
  void leave();

 private:
  bool is_hosting() const { return visit_->hosting() && !visit_->visitor().lost(); }
  void follow_invitation();
  void confirm_stop(std::optional<int> guests);

  App& app_;
  const Screen& lobby_;
  VisitPtr visit_;
  RosterFeed roster_{visit_};
  Approval approval_{app_, roster_};
  std::vector<std::string> addresses_;
  std::optional<int> addresses_of_;  // Which connection.
  std::optional<Invitation> invitation_;
  bool shows_large_code_ = false;
  bool terminal_is_light_ = false;
  bool leaving_ = false;
};

}  // namespace parlor::tui
