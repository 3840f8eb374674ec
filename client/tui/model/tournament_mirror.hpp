// The visitor's tournament as the server has described it, and the table that they were last put
// at.
#pragma once

#include <memory>

#include "protocol/server_messages.hpp"

namespace parlor::tui {

class TournamentMirror {
 public:
  // Returns whether the message is of concern to nothing else.
  bool receive(const ServerMessage& message);

  // The one that the visitor is in or follows, or was until it finished.
  const reply::Tournament* own() const { return own_ ? &*own_ : nullptr; }
  // That, or the finished one that was last looked up.
  const reply::Tournament* find(const std::string& code) const;
  // Whether the visitor plays in it or runs it, and it has yet to finish.
  bool has_stake() const;
  // Whether they have come to it, or its phase has changed, since the last call.
  bool take_news() { return std::exchange(news_, false); }
  // After a drop, what we know is in doubt until the server describes a tournament again.
  bool is_in_doubt() const { return in_doubt_; }
  // For one that the server no longer knows.
  void forget(const std::string& code);
  // Why they are no longer in the one with this code.
  std::optional<LeaveReason> take_parting(const std::string& code);

  // Null unless they are at a table of a tournament.
  const reply::Table* table() const { return table_ && table_->tournament ? &*table_ : nullptr; }
  bool is_at_other_table() const { return joined_ && table() == nullptr; }
  bool is_game_over() const { return state_ && state_->result; }
  // They have come to table(), and no screen has been opened for it yet.
  bool is_called() const { return called_ && table() != nullptr; }
  // All that a new screen needs to hear of that table. Another screen may have taken it already.
  std::vector<ServerMessage> answer_call();

  // The code of the one that has a screen open, which is empty while it is being created.
  std::weak_ptr<const std::string> on_screen;
  bool is_remembered = false;  // For the client's next run.

 private:
  void receive(const reply::Tournament& tournament);
  void forget_table();

  std::optional<reply::Tournament> own_;
  std::optional<reply::Tournament> looked_up_;
  bool news_ = false;
  bool in_doubt_ = false;
  std::optional<reply::Left> parting_;

  std::optional<reply::Joined> joined_;
  std::optional<reply::Table> table_;
  std::optional<reply::State> state_;
  std::optional<reply::Clock> clock_;
  bool called_ = false;
};

}  // namespace parlor::tui
