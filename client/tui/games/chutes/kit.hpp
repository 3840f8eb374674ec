#pragma once

#include "client/tui/games/game_view.hpp"

namespace parlor::tui {

const GameKit& kit_for(Chutes game);

std::unique_ptr<GameView> make_chutes_view();

}  // namespace parlor::tui
