// The list of games.
#include "client/tui/games/chutes/kit.hpp"
#include "client/tui/games/tankwar/kit.hpp"
#include "client/tui/games/zapper/kit.hpp"

namespace parlor::tui {

const GameKit& kit_of(const AnyGame& game) {
  return std::visit([](auto one) -> const GameKit& { return kit_for(one); }, game);
}

}  // namespace parlor::tui
