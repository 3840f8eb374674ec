#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<TankWar> make_strategy(TankWar game, Level level, const Random& random);

}  // namespace parlor::bot
