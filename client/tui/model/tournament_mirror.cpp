#include "client/tui/model/tournament_mirror.hpp"

namespace parlor::tui {

bool TournamentMirror::receive(const ServerMessage& message) {
  if (const auto* tournament = std::get_if<reply::Tournament>(&message)) {
    receive(*tournament);
    return true;
  }
  if (const auto* left = std::get_if<reply::Left>(&message)) {
    if (own_ && left->match == own_->code) {
      parting_ = *left;
      own_.reset();
      return true;
    }
    if (joined_ && left->match == joined_->match) forget_table();
  } else if (std::holds_alternative<reply::Welcome>(message)) {
    forget_table();
    in_doubt_ = true;
  } else if (const auto* joined = std::get_if<reply::Joined>(&message)) {
    forget_table();
    joined_ = *joined;
    called_ = true;
  } else if (const auto* described = std::get_if<reply::Table>(&message)) {
    if (joined_ && described->match == joined_->match) table_ = *described;
  } else if (const auto* state = std::get_if<reply::State>(&message)) {
    if (table() != nullptr) state_ = *state;
    clock_.reset();
  } else if (const auto* awaited = std::get_if<reply::Waiting>(&message)) {
    if (state_ && state_->seq == awaited->seq) state_->waiting = awaited->waiting;
  } else if (const auto* clock = std::get_if<reply::Clock>(&message)) {
    clock_ = *clock;
  }
  return false;
}

void TournamentMirror::receive(const reply::Tournament& tournament) {
  in_doubt_ = false;
  const bool is_same = own_ && own_->code == tournament.code;
  const bool is_over = tournament.phase.known() == TournamentPhase::finished;
  // One who comes back just after the end is still shown the podium.
  if (!is_same && is_over && (own_ || !tournament.you.entry)) {
    looked_up_ = tournament;
    return;
  }
  news_ = news_ || !is_same || own_->phase.known() != tournament.phase.known();
  own_ = tournament;
  parting_.reset();
}

void TournamentMirror::forget_table() {
  joined_.reset();
  table_.reset();
  state_.reset();
  clock_.reset();
}

const reply::Tournament* TournamentMirror::find(const std::string& code) const {
  if (own_ && own_->code == code) return &*own_;
  return looked_up_ && looked_up_->code == code ? &*looked_up_ : nullptr;
}

void TournamentMirror::forget(const std::string& code) {
  if (own_ && own_->code == code) own_.reset();
}

bool TournamentMirror::has_stake() const {
  return own_ && own_->phase.known() != TournamentPhase::finished &&
         (own_->you.entry || own_->you.organises);
}

std::optional<LeaveReason> TournamentMirror::take_parting(const std::string& code) {
  if (!parting_ || parting_->match != code) return std::nullopt;
  return std::exchange(parting_, {})->reason;
}

std::vector<ServerMessage> TournamentMirror::answer_call() {
  called_ = false;
  std::vector<ServerMessage> news{*joined_, *table_};
  if (state_) news.emplace_back(*state_);
  if (clock_) news.emplace_back(*clock_);
  return news;
}

}  // namespace parlor::tui
