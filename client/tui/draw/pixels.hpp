// A picture of square pixels, two to a cell, shown with half blocks.
#pragma once

#include <span>

#include "client/tui/draw/canvas.hpp"

namespace parlor::tui {

// Rows of equal length, with a letter for each pixel. A space is see-through.
using Sprite = std::span<const std::string_view>;

// The colour of each letter of a sprite.
struct Palette {
  std::string_view letters;
  std::array<Colour, 5> colours{};
};

class Pixels {
 public:
  // Enough of them to cover `cells`.
  Pixels(Size cells, Colour background);

  Rect area() const { return {0, 0, size_.width, size_.height}; }
  Colour at(Point point) const { return colours_[point.y * size_.width + point.x]; }

  void set(Point point, Colour colour);
  void fill(Rect room, Colour colour);
  void disc(Point centre, double radius, Colour colour);
  // Stretched to fill `room`, after that many clockwise quarter turns. Only squares can turn.
  void stamp(Rect room, Sprite sprite, const Palette& palette, int quarter_turns = 0);

  void show(Canvas& canvas, Point corner) const;

 private:
  Size size_;
  std::vector<Colour> colours_;
};

}  // namespace parlor::tui
