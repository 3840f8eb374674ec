#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<Chutes> make_strategy(Chutes game, Level level, const Random& random);

// Long enough for a watcher to read the dice.
constexpr Millis human_pause(Chutes /*game*/) { return Millis(650); }

}  // namespace parlor::bot
