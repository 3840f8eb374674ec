#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<TankWar> make_strategy(TankWar game, Level level, const Random& random);

// Nobody sees a tank think.
constexpr Millis human_pause(const tankwar::View& /*view*/) { return Millis(0); }

}  // namespace parlor::bot
