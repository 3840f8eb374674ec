// The grid of cells that screens draw on. Whatever falls outside it is dropped.
#pragma once

#include <optional>

#include "client/tui/draw/geometry.hpp"
#include "client/tui/draw/glyphs.hpp"
#include "client/tui/draw/style.hpp"

namespace parlor::tui {

struct Cell {
  Glyph glyph{};
  Style style{.paper = colour::terminal};

  bool operator==(const Cell&) const = default;
};

enum class Align : std::uint8_t { left, centre, right };

class Canvas {
 public:
  explicit Canvas(Size size, Look look = {});

  Rect area() const { return {0, 0, size_.width, size_.height}; }
  const Look& look() const { return look_; }
  const Cell& at(Point point) const { return cells_[point.y * size_.width + point.x]; }

  void put(Point point, char32_t symbol, Style style = {}) { put(point, Glyph{symbol}, style); }
  // On the first row of `room`, ending in an ellipsis if it does not fit. Returns the next column.
  int write(Rect room, std::string_view text, Style style = {}, Align align = Align::left);
  void fill(Rect room, Style style, char32_t symbol = U' ');
  void clear(Rect room) { fill(room, {.paper = colour::terminal}); }
  void outline(Rect room, Style style);

  // Where the terminal's cursor shows, if anywhere.
  std::optional<Point> cursor() const { return cursor_; }
  void place_cursor(std::optional<Point> point) { cursor_ = point; }

  // A line for each row, without trailing spaces.
  std::string text() const;

 private:
  void put(Point point, const Glyph& glyph, Style style);
  void blank_glyph_at(Point point);
  void set(Point point, Glyph glyph, Style style);

  Size size_;
  Look look_;
  std::vector<Cell> cells_;
  std::optional<Point> cursor_;
};

// Writes down a rectangle a line at a time, and never outside it.
class Pen {
 public:
  Pen(Canvas& canvas, Rect room) : canvas_(canvas), rest_(room) {}

  Pen& write(std::string_view text, Style style = {});
  // At the right end of the line. What is written after it stops short of it.
  Pen& write_right(std::string_view text, Style style = {});
  Pen& next_line(int count = 1);
  Pen& line(std::string_view text, Style style = {}) { return write(text, style).next_line(); }
  Pen& paragraph(std::string_view text, Style style = {});

  // From the present line down.
  Rect rest() const { return rest_; }
  // What is still free of the present line.
  Rect room() const;

 private:
  Canvas& canvas_;
  Rect rest_;
  int used_left_ = 0;
  int used_right_ = 0;
};

}  // namespace parlor::tui
