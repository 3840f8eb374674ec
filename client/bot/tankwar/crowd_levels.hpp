#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::tankwar::ai {

// How a level plays while it has two or more rivals.
bot::StrategyPtr<TankWar> make_crowd_strategy(Level level, const Random& random);

}  // namespace parlor::tankwar::ai
