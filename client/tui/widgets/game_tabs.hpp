// A row of the games' titles, of which the left and right keys choose one.
#pragma once

#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/key.hpp"
#include "games/catalog.hpp"

namespace parlor::tui {

class GameTabs {
 public:
  explicit GameTabs(const AnyGame& game = {}) : index_(game.index()) {}

  const AnyGame& game() const { return all_games[index_]; }
  // Says whether the key is one that chooses: an arrow, Tab or a game's number.
  bool press(Key pressed);
  void draw(Canvas& canvas, Rect row) const;

 private:
  std::size_t index_;
};

}  // namespace parlor::tui
