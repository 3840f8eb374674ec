#include "client/tui/screens/lobby_hosting.hpp"

#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"

namespace parlor::tui {
namespace {

std::string harm_of_stopping(std::optional<int> guests) {
  return std::format(
      "Leaving disconnects {}, unless another window or parlor-server is hosting too. Their games "
      "wait until you host again.",
      guests ? counted(*guests, "guest") : "any guests");
}

}  // namespace

void LobbyHosting::update() {
  const auto status = visit_->take<reply::Status>();
  const auto refusal = visit_->take_error(topic::status);
  if ((status || refusal) && std::exchange(leaving_, false))
    confirm_stop(status ? std::optional(status->guests) : std::nullopt);

  if (!visit_->is_in_charge()) return;
  // A notice tells of each device that comes, but not of one that gives up.
  roster_.update(app_.now(), {0, 0}, !roster_.roster().waiting.empty());
  approval_.update(app_.is_top(lobby_));
  if (const auto why = roster_.take_refusal()) tell(app_, "That did not work", *why);
  follow_invitation();
}

void LobbyHosting::note_covered() {
  roster_.ask_soon();
  addresses_of_.reset();
}

void LobbyHosting::follow_invitation() {
  // A restart may change the port.
  const auto connection = visit_->visitor().connection();
  if (connection && std::exchange(addresses_of_, connection) != connection)
    addresses_ = lan_addresses(visit_->access());

  const auto& entry = roster_.roster().web;
  if (!entry || !is_hosting() || addresses_.empty()) {
    shows_large_code_ = false;
    return invitation_.reset();
  }
  const Address address = Address::parse(addresses_.front());
  if (!invitation_ || !invitation_->is_for(*entry, address)) invitation_.emplace(*entry, address);
}

bool LobbyHosting::hear(const reply::Notice& notice) {
  if (notice.code != code::approval && notice.code != code::new_password) return false;
  if (notice.code == code::approval) shows_large_code_ = false;
  roster_.ask_soon();
  return true;
}

WakeTime LobbyHosting::wake_time() const {
  if (!app_.shows(lobby_) || roster_.roster().waiting.empty()) return std::nullopt;
  return earlier(roster_.wake_time(), approval_.wake_time());
}

const Invitation* LobbyHosting::code_beside(const Canvas& canvas, bool has_tables) const {
  constexpr int least_words = 34;  // Columns.
  constexpr int least_list = 70;
  if (!invitation_ || !canvas.look().has_pixels()) return nullptr;
  const bool idle = !has_tables && !visit_->hosting()->already && roster_.roster().waiting.empty();
  const Rect room = body_of(canvas).inset(2, 0).below(1);
  const Size code = invitation_->cells();
  const bool fits =
      code.height <= room.height && code.width + (idle ? least_words : least_list) < room.width;
  return fits ? &*invitation_ : nullptr;
}

Rect LobbyHosting::draw(Canvas& canvas, Rect room) const {
  if (!visit_->access().open_to_lan) return room;
  Pen pen(canvas, room.beyond(1));
  write_hosting(pen, visit_->hosting(), addresses_, invitation_);
  return approval_.draw(canvas, room.below(pen.rest().y - room.y));
}

void LobbyHosting::draw_large_code(Canvas& canvas) const {
  invitation_->draw_large(canvas, terminal_is_light_);
}

bool LobbyHosting::press(Key pressed) {
  if (shows_large_code_) {
    if (pressed == key::tab) terminal_is_light_ = !terminal_is_light_;
    shows_large_code_ = pressed == key::tab;
  } else if (folded(pressed) == U'i') {
    shows_large_code_ = invitation_.has_value();
  } else if ((folded(pressed) == U'p' || pressed == key::people) && visit_->is_in_charge()) {
    open_people(app_, visit_);
  } else {
    return approval_.press(pressed);
  }
  return true;
}

std::optional<std::string> LobbyHosting::before_interrupt() const {
  if (!is_hosting()) return std::nullopt;
  return "You are hosting. " + harm_of_stopping(std::nullopt);
}

// The server knows whether anybody else is here, so a host asks it first, if it answers.
void LobbyHosting::leave() {
  if (!is_hosting()) return app_.close(lobby_);
  leaving_ = !leaving_ && visit_->visitor().connected;
  leaving_ ? visit_->send(request::Status{}) : confirm_stop(std::nullopt);
}

void LobbyHosting::confirm_stop(std::optional<int> guests) {
  const auto stop = [this] { app_.close(lobby_); };
  if (guests == 0) return stop();
  ask(app_, Dialog{"Stop hosting?",
                   harm_of_stopping(guests),
                   {{"Keep hosting", U'n'}, final_button("Stop and leave", stop)},
                   colour::amber});
}

}  // namespace parlor::tui
