#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<Zapper> make_strategy(Zapper game, Level level, const Random& random);

}  // namespace parlor::bot
