#include "client/tui/screens/lobby_invitations.hpp"

#include <format>

#include "client/tui/app/dialog.hpp"

namespace parlor::tui {

void LobbyInvitations::update() {
  // By now any table that was open has let go of its people.
  if (const auto match = std::exchange(accepted_, {}))
    return open_table(app_, visit_, {request::Join{*match}});
  if (!visit_->visitor().connected) open_.clear();  // Those that stand come again.
  for (const Received& received : visit_->take_all<reply::Invited>()) {
    const auto& invitation = std::get<reply::Invited>(received.message);
    if (received.person > 0) continue;
    forget(invitation.match);
    if (invitation.open && invitation.game.known()) open_.push_back(invitation);
  }
  if (open_.empty() || !question_.expired()) return;
  // One that a game has swept away waits until the visitor is back in the lobby.
  if (open_.back().match != last_put_ || app_.is_top(lobby_)) put(open_.back());
}

void LobbyInvitations::forget(const std::string& match) {
  std::erase_if(open_, [&](const reply::Invited& one) { return one.match == match; });
  if (last_put_ == match) last_put_.clear();
}

void LobbyInvitations::put(const reply::Invited& invitation) {
  const auto match = std::make_shared<const std::string>(invitation.match);
  const auto question = std::make_shared<int>();
  question_ = question;
  last_put_ = *match;
  const auto accept = [this, match] {
    forget(*match);
    accepted_ = *match;
    app_.close_above(lobby_);
  };
  const auto decline = [this, match] {
    forget(*match);
    visit_->send(request::Decline{*match});
  };
  ask(app_, Dialog{.title = "An invitation",
                   .text = std::format("{} invites you to {}.", invitation.from,
                                       listed_title(invitation.game)),
                   .buttons = {{"Play", U'y', accept}, {"Not now", U'n', decline}},
                   .colour = colour::green,
                   .on_cancel = decline,
                   .is_left_over = [](Key) { return true; },
                   .refresh =
                       [this, match, question](Dialog&) {
                         return std::ranges::contains(open_, *match, &reply::Invited::match);
                       }});
}

}  // namespace parlor::tui
