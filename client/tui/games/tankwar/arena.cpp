#include "client/tui/games/tankwar/arena.hpp"

#include <algorithm>

#include "client/tui/games/play_status.hpp"

namespace parlor::tui {
namespace {

using Kind = Piece::Kind;
using tankwar::Direction;

// The map and one ring around it. A map cell is `unit` columns wide and half as many rows high.
constexpr int arena_cells = tankwar::map_size + 2;
constexpr Range arena_range{-1, tankwar::map_size};

constexpr std::array<Colour, max_seats> tank_hull{33, 202, 135, 35, 199, 178, 44, 105};
constexpr std::array<Colour, max_seats> tank_shine{123, 222, 219, 157, 218, 229, 159, 189};
constexpr std::array<Colour, max_seats> tank_track{25, 130, 91, 22, 125, 94, 30, 61};
constexpr std::array<Colour, max_seats> trail_paper{23, 58, 53, 22, 89, 94, 30, 60};

// Facing left, the first Direction. h is hull, t track and g gun. On the map a sprite overhangs its
// cell by a pixel, so that the gun sticks out.
constexpr std::array<std::string_view, 5> tank_3{"     ", " hhh ", "gggt ", " hhh ", "     "};
constexpr std::array<std::string_view, 6> tank_4{"      ", "  hhh ", "ggggt ",
                                                 "ggggt ", "  hhh ", "      "};
constexpr std::array<std::string_view, 7> tank_5{"       ", " ttttt ", "  hhh  ", "gggghh ",
                                                 "  hhh  ", " ttttt ", "       "};
constexpr std::array<std::string_view, 9> tank_9{" tttttttt", " tttttttt", "  hhhhhh ",
                                                 "  hhgghh ", "ggggggghh", "  hhgghh ",
                                                 "  hhhhhh ", " tttttttt", " tttttttt"};
constexpr std::array<std::string_view, 7> blast_7{"r  y  r", " ryyyr ", " ywwwy ", "yywwwyy",
                                                  " ywwwy ", " ryyyr ", "r  y  r"};

Palette tank_palette(Seat seat) {
  return {"htg", {tank_hull[seat], tank_track[seat], tank_shine[seat]}};
}

bool on_outer_ring(Range bounds, tankwar::Cell cell) {
  return tankwar::inside(bounds, cell) && !tankwar::inside({bounds.min + 1, bounds.max - 1}, cell);
}

struct Ground {
  Colour paper;
  char32_t texture;  // For terminals that have no backgrounds.
  Style style;
};

Ground ground_at(const Arena& arena, tankwar::Cell cell) {
  const bool even = (cell.x + cell.y) % 2 == 0;
  if (on_outer_ring({arena.bounds.min - 1, arena.bounds.max + 1}, cell)) {
    return {arena.flash ? Colour{196} : Colour{88}, U'▒', {colour::red}};
  }
  if (!tankwar::inside(arena.bounds, cell)) return {232, U'░', style::muted};
  if (arena.closing && on_outer_ring(arena.bounds, cell)) {
    return {even ? Colour{94} : Colour{58}, U'!', {colour::amber}};
  }
  return {even ? Colour{234} : Colour{235}, U'·', style::muted};
}

// Where a piece's corner is, in pixels. Nothing if it is out of sight and may be.
std::optional<Point> place_of(const Piece& piece, int unit) {
  const tankwar::Cell cell = piece.pose.cell();
  if (!tankwar::inside(arena_range, cell)) {
    if (piece.kind < Kind::tank) return std::nullopt;
    const auto edge = [&](int value) {
      return (std::clamp(value, arena_range.min, arena_range.max) + 1) * unit;
    };
    return Point{edge(cell.x), edge(cell.y)};
  }
  const tankwar::Cell step = tankwar::Pose{0, 0, piece.pose.dir}.ahead(1);
  const auto along = [&](int value, int direction) {
    return std::clamp(rounded((value + 1 - direction * piece.behind) * unit), 0,
                      (arena_cells - 1) * unit);
  };
  return Point{along(cell.x, step.x), along(cell.y, step.y)};
}

// Two columns, with the point leading.
std::string heading_text(char32_t body, char32_t point, Direction dir) {
  return dir == Direction::left ? utf8(point) + utf8(body) : utf8(body) + utf8(point);
}

Style tank_style(const Piece& piece) {
  if (!piece.ours) return badge_of(piece.seat);
  return {.ink = colour::black, .paper = colour::white, .bold = true, .solid = true};
}

// A bracket that covers a bullet's path is red, so that the warning is not lost.
void draw_brackets(Canvas& canvas, Rect block, const Arena& arena, tankwar::Cell tank) {
  const auto style_at = [&](int side) -> Style {
    const auto is_path = [&](const Piece& piece) {
      return piece.kind == Kind::trail && piece.pose.cell() == tankwar::Cell{tank.x + side, tank.y};
    };
    if (std::ranges::any_of(arena.pieces, is_path)) return style::strong(colour::red);
    return canvas.look().painted ? style::strong(colour::white) : style::bold;
  };
  const int y = block.y + (block.height - 1) / 2;
  canvas.put({block.x - 1, y}, U'[', style_at(-1));
  canvas.put({block.right(), y}, U']', style_at(1));
}

void draw_lettered_piece(Canvas& canvas, Rect block, const Piece& piece) {
  const bool painted = canvas.look().painted;
  const Colour light = painted ? tank_shine[piece.seat] : colour::seats[piece.seat];
  const Direction dir = piece.pose.dir;
  std::string text;
  Style style{light};
  switch (piece.kind) {
    case Kind::trail:
      text = painted ? "··" : "••";
      style.ink = painted ? tank_hull[piece.seat] : light;
      break;
    case Kind::signpost:
      text = utf8(piece.label);
      if (piece.ours && dir == Direction::right) block = block.beyond(1);  // Clear of the bracket.
      break;
    case Kind::bullet:
      text = heading_text(U'●', arrow_of(dir), dir);
      style.bold = true;
      break;
    case Kind::tank:
      text = heading_text(letter_of(piece.seat), U"◄▲►▼"[static_cast<int>(dir)], dir);
      style = tank_style(piece);
      break;
    case Kind::wreck:
      text = utf8(letter_of(piece.seat)) + "×";
      style = style::badge(240);
      break;
    case Kind::blast:
      text = "**";
      style = piece.flash ? Style{196, 226, true, false, true} : Style{226, 196, true};
      canvas.fill(block.inset(-1, 0), style, U'*');
      break;
  }
  if (style.solid) canvas.fill(block, style);
  canvas.write(block.below((block.height - 1) / 2), text, style, Align::centre);
}

void draw_sprite_piece(Pixels& pixels, Rect block, const Piece& piece) {
  const int unit = block.width;
  const Sprite tank = unit == 3   ? Sprite(tank_3)
                      : unit == 4 ? Sprite(tank_4)
                      : unit < 7  ? Sprite(tank_5)
                                  : Sprite(tank_9);
  const int turns = static_cast<int>(piece.pose.dir);
  const int rim = (unit - 1) / 2;
  switch (piece.kind) {
    case Kind::trail:
      return pixels.fill(block.inset(rim, rim), trail_paper[piece.seat]);
    case Kind::signpost:
      return;
    case Kind::bullet: {
      const tankwar::Cell back = tankwar::Pose{0, 0, piece.pose.dir}.ahead(-1);
      const Rect head = block.inset(rim, rim);
      pixels.fill({head.x + back.x, head.y + back.y, head.width, head.height},
                  tank_hull[piece.seat]);
      return pixels.fill(head, colour::white);
    }
    case Kind::tank:
      return pixels.stamp(block.inset(-1, -1), tank, tank_palette(piece.seat), turns);
    case Kind::wreck:
      return pixels.stamp(block.inset(-1, -1), tank, {"htg", {240, 238, 196}}, turns);
    case Kind::blast: {
      const int reach = piece.flash ? 2 : 1;
      return pixels.stamp(block.inset(-reach, -reach), blast_7, {"ryw", {196, 220, colour::white}});
    }
  }
}

void for_each_arena_cell(int unit, const auto& visit) {
  for (int y = arena_range.min; y <= arena_range.max; ++y) {
    for (int x = arena_range.min; x <= arena_range.max; ++x) {
      visit(tankwar::Cell{x, y}, Rect{(x + 1) * unit, (y + 1) * unit, unit, unit});
    }
  }
}

// The cells that show those pixels.
Rect cells_of(Rect room, Rect block) {
  return {room.x + block.x, room.y + (block.y + 1) / 2, block.width, block.height / 2};
}

}  // namespace

Size arena_size(Size room, Look look) {
  int unit = std::max(2, std::min(room.width, 2 * room.height) / arena_cells);
  if (!look.has_pixels()) unit -= unit % 2;
  return {arena_cells * unit, arena_cells * unit / 2};
}

void draw_arena(Canvas& canvas, Rect room, const Arena& arena) {
  const int unit = room.width / arena_cells;
  const bool sprites = canvas.look().has_pixels() && unit >= 3;
  // A small sprite has no room for a letter.
  const auto is_sprite = [&](const Piece& piece) {
    const bool needs_letter = arena.is_crowd && piece.kind == Kind::tank;
    return sprites && piece.kind != Kind::signpost && (!needs_letter || unit >= 5);
  };
  if (sprites) {
    Pixels pixels(room.size(), colour::black);
    for_each_arena_cell(unit, [&](tankwar::Cell cell, Rect block) {
      pixels.fill(block, ground_at(arena, cell).paper);
    });
    for (const Piece& piece : arena.pieces) {
      if (const auto at = place_of(piece, unit); at && is_sprite(piece))
        draw_sprite_piece(pixels, {at->x, at->y, unit, unit}, piece);
    }
    pixels.show(canvas, room.corner());
  } else {
    for_each_arena_cell(unit, [&](tankwar::Cell cell, Rect block) {
      const Ground ground = ground_at(arena, cell);
      Rect cells = cells_of(room, block);
      if (canvas.look().painted) return canvas.fill(cells, {.paper = ground.paper});
      if (tankwar::inside(arena.bounds, cell)) cells = cells.centred({1, 1});
      canvas.fill(cells, ground.style, ground.texture);
    });
  }
  const auto cells_at = [&](Point at) { return cells_of(room, {at.x, at.y, unit, unit}); };
  const auto is_on_ground = [&](const Piece& piece) {
    return piece.kind == Kind::trail || (arena.is_crowd && piece.kind == Kind::wreck);
  };
  for (const Piece& piece : arena.pieces) {
    const auto at = place_of(piece, unit);
    if (at && is_on_ground(piece) && !is_sprite(piece))
      draw_lettered_piece(canvas, cells_at(*at), piece);
  }
  // Before the rest, so that they hide no tank, bullet or key.
  for (const Piece& piece : arena.pieces) {
    const auto at = place_of(piece, unit);
    if (at && piece.ours && piece.kind == Kind::tank)
      draw_brackets(canvas, cells_at(*at).inset(is_sprite(piece) ? -1 : 0, 0), arena,
                    piece.pose.cell());
  }
  for (const Piece& piece : arena.pieces) {
    if (is_on_ground(piece)) continue;
    const auto at = place_of(piece, unit);
    if (at && !is_sprite(piece)) {
      draw_lettered_piece(canvas, cells_at(*at), piece);
    } else if (at && arena.is_crowd && piece.kind == Kind::tank) {
      canvas.put(cells_at(*at).centred({1, 1}).corner(), letter_of(piece.seat), tank_style(piece));
    }
  }
}

void draw_tankwar_poster(Pixels& picture) {
  for (int y = 0; y < picture.area().height; y += 2) {
    for (int x = 0; x < picture.area().width; x += 2) {
      picture.fill({x, y, 2, 2}, (x + y) % 4 == 0 ? Colour{234} : Colour{235});
    }
  }
  picture.stamp({2, 2, 9, 9}, tank_9, tank_palette(0), static_cast<int>(Direction::right));
  picture.stamp({27, 8, 9, 9}, tank_9, tank_palette(1), static_cast<int>(Direction::left));
  picture.stamp({30, 0, 7, 7}, blast_7, {"ryw", {196, 220, colour::white}});
  picture.fill({15, 6, 3, 1}, tank_hull[0]);
  picture.set({18, 6}, colour::white);
  picture.fill({20, 12, 3, 1}, tank_hull[1]);
  picture.set({19, 12}, colour::white);
}

}  // namespace parlor::tui
