// Follows one opponent through a game.
#pragma once

#include "client/bot/tankwar/opponent_model.hpp"

namespace parlor::tankwar::ai {

class OpponentStudy {
 public:
  // Learns from their move, if it saw the turn before this one too.
  void observe(const SearchPosition& position) {
    if (before_ && before_->view.turn + 1 == position.view.turn) {
      for (const Action action : all_actions) {
        if (before_->them().pose.after(action) != position.them().pose) continue;
        habits_.learn(*before_, last_move_, action);
        last_move_ = action;
      }
    }
    before_ = position;
  }

  const OpponentModel& habits() const { return habits_; }
  Action last_move() const { return last_move_; }

 private:
  OpponentModel habits_;
  std::optional<SearchPosition> before_;
  Action last_move_ = Action::forward;
};

}  // namespace parlor::tankwar::ai
