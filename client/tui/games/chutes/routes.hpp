// Where everything lies on the board. Chutes and ladders are routed like the lines of a metro map:
// around the numbers, never along one another, and crossing only at right angles.
#pragma once

#include "client/tui/draw/geometry.hpp"
#include "games/chutes/board.hpp"

namespace parlor::tui {

// Cells count from the top left corner of the board.
struct BoardPlan {
  BoardPlan() = default;
  BoardPlan(std::vector<chutes::Jump> all_jumps, Size tile_cells);

  Rect tile(int number) const;
  // On a jump's first tile: its number over where it leads.
  Rect sign(const chutes::Jump& jump) const;
  // On its last tile: the arrowhead beside the number.
  Point head(const chutes::Jump& jump) const;

  std::vector<chutes::Jump> jumps;
  Size tile_size;
  // For each jump, neighbouring cells from one of its sign's to its head.
  std::vector<std::vector<Point>> routes;
};

}  // namespace parlor::tui
