// The pauses that the people at this keyboard ask for, and those made for them.
#include "client/tui/model/local_players.hpp"

namespace parlor::tui {

void LocalPlayers::attend(Attention attention, Time now) {
  if (attention == Attention::table) start_if_ready(now);
  if (!can_pause()) {
    auto_pause_ = AutoPause::none;
    pausing_on_purpose_ = false;
    return;
  }
  if (cut_off() != nullptr || leaving()) return;
  const bool wanted = attention == Attention::first_rules ||
                      (attention == Attention::dialog && mirror_->table().one_device);
  if (wanted && auto_pause_ == AutoPause::none && !mirror_->paused_by() && !pausing_on_purpose_) {
    auto_pause_ = AutoPause::asked;
    visit_->send(request::Pause{}, *seated());
  } else if (!wanted && auto_pause_ == AutoPause::held) {
    auto_pause_ = AutoPause::resuming;
    visit_->send(request::Resume{}, *seated());
  } else if (!wanted && auto_pause_ == AutoPause::overruled) {
    auto_pause_ = AutoPause::none;
  }
}

void LocalPlayers::follow_pause() {
  const auto by = mirror_->paused_by();
  const bool ours = by && std::ranges::any_of(players_, [&](const LocalPlayer& player) {
                      return player.seat == by;
                    });
  if (by) pausing_on_purpose_ = false;
  if (auto_pause_ == AutoPause::asked && by) {
    auto_pause_ = ours ? AutoPause::held : AutoPause::overruled;
  } else if (auto_pause_ == AutoPause::held && !ours) {
    auto_pause_ = AutoPause::overruled;
  } else if (auto_pause_ == AutoPause::resuming && !ours) {
    auto_pause_ = AutoPause::none;
  }
}

// In the log, as a dialog would be in the way of play.
void LocalPlayers::on_pause_refused(const reply::Error& error) {
  if (auto_pause_ != AutoPause::none) auto_pause_ = AutoPause::overruled;
  pausing_on_purpose_ = false;
  if (mirror_ && mirror_->in_play()) mirror_->playback().log(error.message, style::warning);
}

bool LocalPlayers::can_pause() const {
  return mirror_ && mirror_->in_play() && mirror_->table().turn_seconds > 0 && is_seated();
}

void LocalPlayers::toggle_pause() {
  if (!can_pause()) return;
  // A dialog's pause that is on its way out is not one to resume.
  const bool paused = mirror_->paused_by() && auto_pause_ != AutoPause::resuming;
  pausing_on_purpose_ = !paused;
  if (auto_pause_ == AutoPause::asked) auto_pause_ = AutoPause::none;
  visit_->send(paused ? ClientMessage(request::Resume{}) : request::Pause{}, *seated());
}

}  // namespace parlor::tui
