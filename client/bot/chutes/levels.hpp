#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<Chutes> make_strategy(Chutes game, Level level, const Random& random);

}  // namespace parlor::bot
