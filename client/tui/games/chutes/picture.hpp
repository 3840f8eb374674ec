// The pictures of Chutes & Ladders: the board, the pawns and the dice.
#pragma once

#include "client/tui/draw/pixels.hpp"
#include "client/tui/games/chutes/routes.hpp"
#include "games/chutes/rules.hpp"

namespace parlor::tui {

inline constexpr int tray_width = 5;
inline constexpr Size die_size{7, 3};

struct PawnPlace {
  Seat seat = 0;
  int tile = chutes::off_board;
  std::optional<Point> riding{};  // The cell of a chute or ladder that it is on instead.
};

// The largest for which the board fits.
Size tile_size(Size room);
// The tray goes to the left of `corner`. The `target` tile is lit, and any jump from it.
void draw_tiles(Canvas& canvas, Point corner, const BoardPlan& plan, std::optional<int> target);
void draw_pawns(Canvas& canvas, Point corner, const BoardPlan& plan,
                const std::vector<PawnPlace>& pawns);
// With no value it is blank.
void draw_die(Canvas& canvas, Point corner, std::optional<int> value, chutes::Dice dice);

void draw_chutes_poster(Pixels& picture);

}  // namespace parlor::tui
