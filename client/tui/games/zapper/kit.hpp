#pragma once

#include "client/tui/games/game_view.hpp"

namespace parlor::tui {

const GameKit& kit_for(Zapper game);

std::unique_ptr<GameView> make_zapper_view();

}  // namespace parlor::tui
