#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

StrategyPtr<Zapper> make_strategy(Zapper game, Level level, const Random& random);

// Long enough for a watcher to see whose shot it is.
constexpr Millis human_pause(const zapper::View& /*view*/) { return Millis(900); }

}  // namespace parlor::bot
