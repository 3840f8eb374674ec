// The list of bots.
#pragma once

#include "client/bot/chutes/levels.hpp"
#include "client/bot/tankwar/levels.hpp"
#include "client/bot/zapper/levels.hpp"

namespace parlor::bot {

inline AnyStrategy strategy_for(const AnyGame& game, Level level, const Random& random) {
  return std::visit([&](auto one) -> AnyStrategy { return make_strategy(one, level, random); },
                    game);
}

}  // namespace parlor::bot
