#include "client/tui/games/zapper/field.hpp"

namespace parlor::tui {
namespace {

constexpr Size field_size{zapper::field_x.max + 1, zapper::field_y.max + 1};
constexpr double mark_radius = 2.3;  // The least for which pixels look round.
constexpr Colour grass_green = 71;
constexpr Colour bug_shadow = 65;

// Beetles that reach every edge of their square. s is shell, d spot, h head, e eye.
constexpr std::array<std::string_view, 5> bug_5x5{"h h h", " sss ", "hsdsh", " sss ", "h s h"};
constexpr std::array<std::string_view, 5> bug_6x5{"h hh h", " sdss ", "hssssh", " ssds ", "h ss h"};
constexpr std::array<std::string_view, 6> bug_5x6{"h h h", " sss ", "hsdsh",
                                                  " sss ", "hsdsh", " sss "};
constexpr std::array<std::string_view, 6> bug_6x6{"h hh h", " ssss ", "hsdssh",
                                                  " ssds ", "hsdssh", " ssss "};
constexpr std::array<std::string_view, 9> bug_9{"h ehhhe h", " hhhhhhh ", " sssdsss ",
                                                "hsdsdsdsh", "ssssdssss", "sdssdssds",
                                                "hsssdsssh", " sdsdsds ", "h sssss h"};
constexpr std::array<std::string_view, 13> bug_13{
    "h  h hhh h  h", " h  ehhhe  h ", "  hhhhhhhhh  ", "  ssssdssss  ", " ssddsdsddss ",
    "hssddsdsddssh", " sssssdsssss ", "ssddssdssddss", "hsddssdssddsh", " sssssdsssss ",
    " sssddsddsss ", " h sssdsss h ", "h   sssss   h"};

// Shells differ, which tells overlapping bugs apart.
Palette living_bug(int number) {
  constexpr std::array<Colour, 3> shells{196, 160, 202};
  return {"sdhe", {shells[number % shells.size()], 234, 234, colour::white}};
}

Sprite bug_sprite(Size size) {
  if (size.width >= 13) return bug_13;
  if (size.width >= 7) return bug_9;
  if (size.height >= 6) return size.width == 6 ? bug_6x6 : bug_5x6;
  return size.width == 6 ? bug_6x5 : bug_5x5;
}

Point spot_at(zapper::Point point, Size grid) {
  return {point.x * grid.width / field_size.width, point.y * grid.height / field_size.height};
}

// Scattered, but the same in every frame.
bool has_tuft(Point at, unsigned one_in) {
  unsigned mixed =
      static_cast<unsigned>(at.x) * 374761393U + static_cast<unsigned>(at.y) * 668265263U;
  mixed = (mixed ^ mixed >> 13U) * 1274126177U;
  return (mixed >> 16U) % one_in == 0;
}

void sow_grass(Pixels& pixels) {
  pixels.fill(pixels.area(), grass_green);
  for (int y = 0; y < pixels.area().height; y += 2) {
    for (int x = 0; x < pixels.area().width; ++x) {
      if (has_tuft({x, y}, 11)) pixels.fill({x, y + x % 2, 1, 2}, 77);
    }
  }
}

void paint_lawn(Canvas& canvas, Rect room, const Lawn& lawn) {
  Pixels pixels(room.size(), colour::terminal);
  const Size grid = pixels.area().size();
  sow_grass(pixels);
  const auto stamp = [&](const zapper::Bug& bug, const Palette& palette) {
    const Rect spots = spots_of(bug, grid);
    pixels.stamp(spots, bug_sprite(spots.size()), palette);
  };
  // A shot between the legs hits too, so no grass shows there.
  for (const auto* bugs : {&lawn.bugs, &lawn.zapped}) {
    for (const auto& bug : *bugs) pixels.fill(spots_of(bug, grid), bug_shadow);
  }
  for (const auto& bug : lawn.bugs) stamp(bug, living_bug(bug.x + bug.y));
  const Colour zapped_shell = lawn.flash ? colour::white : Colour{226};
  for (const auto& bug : lawn.zapped) {
    stamp(bug, {"sdhe", {zapped_shell, 214, 208, 196}});
  }

  const bool fine = spots_of({}, grid).width >= 12;
  if (fine) {
    for (const auto& mark : lawn.marks)
      pixels.disc(spot_at(mark.at, grid), mark_radius, colour::black);
  }
  pixels.show(canvas, room.corner());
  if (fine) return;

  // One black pixel would pass for a leg, so a small field has a round character instead.
  for (const auto& mark : lawn.marks) {
    const Point at = spot_at(mark.at, grid);
    const bool on_zapped = std::ranges::any_of(
        lawn.zapped, [&](const zapper::Bug& bug) { return bug.hit_by(mark.at); });
    canvas.put(room.corner() + Point{at.x, at.y / 2}, U'●',
               {colour::black, on_zapped ? zapped_shell : grass_green});
  }
}

void letter_bug(Canvas& canvas, Rect cells, Style style, char32_t eye) {
  for (int y = 0; y < cells.height; ++y) {
    const bool first = y == 0;
    const std::u32string_view legs = first ? U"\\/" : y == cells.height - 1 ? U"/\\" : U"--";
    const Rect row = cells.row(y);
    canvas.fill(row, style, first ? eye : U'#');
    canvas.put(row.corner(), legs[0], style);
    canvas.put({row.x + 1, row.y}, U'(', style);
    canvas.put({row.right() - 2, row.y}, U')', style);
    canvas.put({row.right() - 1, row.y}, legs[1], style);
  }
}

void letter_lawn(Canvas& canvas, Rect room, const Lawn& lawn) {
  const bool painted = canvas.look().painted;
  canvas.fill(room, {.paper = grass_green});
  for (int y = 0; y < room.height; ++y) {
    for (int x = 0; x < room.width; ++x) {
      if (has_tuft({x, y}, 9))
        canvas.put(room.corner() + Point{x, y}, x % 2 == 0 ? U',' : U'\'',
                   {.ink = colour::green, .faint = true});
    }
  }
  if (!painted) {
    for (const int x : {room.x - 1, room.right()})
      canvas.fill({x, room.y, 1, room.height}, style::muted, U'│');
  }
  const auto cells_of = [&](const zapper::Bug& bug) {
    const Rect spots = spots_of(bug, room.size());
    return Rect{room.x + spots.x, room.y + spots.y, spots.width, spots.height};
  };
  for (const auto& bug : lawn.bugs)
    letter_bug(canvas, cells_of(bug), painted ? style::badge(colour::red) : style::danger, U'o');
  for (const auto& bug : lawn.zapped)
    letter_bug(canvas, cells_of(bug), style::badge(colour::amber), U'x');
  for (const auto& mark : lawn.marks) {
    canvas.put(room.corner() + spot_at(mark.at, room.size()), U'●', style::strong(colour::black));
  }
}

}  // namespace

Size lawn_size(Size room) {
  // A cell is twice as high as it is wide.
  const int rows = std::min(room.height, room.width * field_size.height / field_size.width / 2);
  return {2 * rows * field_size.width / field_size.height, rows};
}

Rect spots_of(const zapper::Bug& bug, Size grid) {
  const auto edge = [](int units, int spots, int field) {
    return rounded(static_cast<double>(units) * spots / field);
  };
  const int x = edge(bug.x, grid.width, field_size.width);
  const int y = edge(bug.y, grid.height, field_size.height);
  return {x, y, edge(bug.x + zapper::bug_size, grid.width, field_size.width) - x,
          edge(bug.y + zapper::bug_size, grid.height, field_size.height) - y};
}

void draw_lawn(Canvas& canvas, Rect room, const Lawn& lawn) {
  canvas.look().has_pixels() ? paint_lawn(canvas, room, lawn) : letter_lawn(canvas, room, lawn);
}

void draw_zapper_poster(Pixels& picture) {
  sow_grass(picture);
  picture.stamp({3, 3, 13, 13}, bug_13, living_bug(0));
  picture.stamp({26, 1, 9, 9}, bug_9, living_bug(2), 1);
  picture.disc({21, 12}, mark_radius, colour::black);
  picture.disc({32, 14}, mark_radius, colour::black);
}

}  // namespace parlor::tui
