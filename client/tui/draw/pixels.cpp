#include "client/tui/draw/pixels.hpp"

namespace parlor::tui {

Pixels::Pixels(Size cells, Colour background)
    : size_{cells.width, 2 * cells.height},
      colours_(static_cast<std::size_t>(size_.width * size_.height), background) {}

void Pixels::set(Point point, Colour colour) {
  if (area().contains(point)) colours_[point.y * size_.width + point.x] = colour;
}

void Pixels::fill(Rect room, Colour colour) {
  for (int y = room.y; y < room.bottom(); ++y) {
    for (int x = room.x; x < room.right(); ++x) set({x, y}, colour);
  }
}

void Pixels::disc(Point centre, double radius, Colour colour) {
  const int reach = static_cast<int>(radius);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (x * x + y * y <= radius * radius) set(centre + Point{x, y}, colour);
    }
  }
}

void Pixels::stamp(Rect room, Sprite sprite, const Palette& palette, int quarter_turns) {
  const Size size{static_cast<int>(sprite.front().size()), static_cast<int>(sprite.size())};
  for (int y = 0; y < room.height; ++y) {
    for (int x = 0; x < room.width; ++x) {
      // Sampling at the middle of each pixel keeps a symmetrical sprite symmetrical.
      Point from{(2 * x + 1) * size.width / (2 * room.width),
                 (2 * y + 1) * size.height / (2 * room.height)};
      for (int turn = 0; turn < quarter_turns; ++turn) from = {from.y, size.width - 1 - from.x};
      const auto letter = palette.letters.find(sprite[from.y][from.x]);
      if (letter != std::string_view::npos)
        set(room.corner() + Point{x, y}, palette.colours[letter]);
    }
  }
}

void Pixels::show(Canvas& canvas, Point corner) const {
  for (int y = 0; y < size_.height; y += 2) {
    for (int x = 0; x < size_.width; ++x) {
      const Colour upper = at({x, y});
      const Colour lower = at({x, y + 1});
      const Point cell = corner + Point{x, y / 2};
      // The terminal's own background can be only the paper, never the ink.
      if (upper == lower) {
        canvas.put(cell, U' ', {.paper = upper});
      } else if (upper == colour::terminal) {
        canvas.put(cell, U'▄', {lower, upper});
      } else {
        canvas.put(cell, U'▀', {upper, lower});
      }
    }
  }
}

}  // namespace parlor::tui
