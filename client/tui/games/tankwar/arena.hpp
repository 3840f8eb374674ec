// The picture of the map: sprites where the terminal has room and colours, letters elsewhere.
#pragma once

#include "client/tui/draw/pixels.hpp"
#include "games/tankwar/rules.hpp"

namespace parlor::tui {

struct Piece {
  enum class Kind : std::uint8_t { trail, signpost, bullet, tank, wreck, blast };

  Kind kind = Kind::tank;
  tankwar::Pose pose{};
  Seat seat = 0;
  double behind = 0;      // How many cells short of its pose it still is.
  char32_t label = U' ';  // On a signpost: the key that leads there.
  bool flash = false;
  bool ours = false;  // Marked, to be found in a crowd.
};

struct Arena {
  Range bounds;
  bool closing = false;  // The outer ring is about to go.
  bool flash = false;    // It has just gone.
  std::vector<Piece> pieces{};
  bool is_crowd = false;  // Then every tank shows its letter, at any size.
};

// The largest that fits.
Size arena_size(Size room, Look look);
// A tank that is too far out to show is drawn at the edge.
void draw_arena(Canvas& canvas, Rect room, const Arena& arena);

void draw_tankwar_poster(Pixels& picture);

inline char32_t arrow_of(tankwar::Direction dir) { return U"←↑→↓"[static_cast<int>(dir)]; }

}  // namespace parlor::tui
