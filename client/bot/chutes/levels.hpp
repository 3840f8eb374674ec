#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<Chutes> make_strategy(Chutes game, Level level, const Random& random);

// Long enough for a watcher to read the dice.
// Nobody ponders while they wait to enter.
inline Millis human_pause(const chutes::View& view) {
  return Millis(view.pawns[view.current].tile == chutes::off_board || view.roll_is_useless() ? 350
                                                                                             : 650);
}

}  // namespace parlor::bot
