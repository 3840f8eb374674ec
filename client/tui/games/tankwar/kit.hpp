#pragma once

#include "client/tui/games/game_view.hpp"

namespace parlor::tui {

const GameKit& kit_for(TankWar game);

std::unique_ptr<GameView> make_tankwar_view();

}  // namespace parlor::tui
