#pragma once

#include <algorithm>
#include <cmath>

namespace parlor::tui {

struct Point {
  int x = 0;
  int y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Point&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr Point corner() const { return {x, y}; }
  constexpr Size size() const { return {width, height}; }
  // Both lie just outside.
  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }

  constexpr bool contains(Point at) const {
    return x <= at.x && at.x < right() && y <= at.y && at.y < bottom();
  }
  constexpr Rect inset(int sides, int ends) const {
    return {x + sides, y + ends, width - 2 * sides, height - 2 * ends};
  }
  constexpr Rect row(int index) const { return {x, y + index, width, 1}; }
  constexpr Rect below(int rows) const { return {x, y + rows, width, height - rows}; }
  constexpr Rect beyond(int columns) const { return {x + columns, y, width - columns, height}; }
  // Of that size, or as much of it as fits.
  constexpr Rect centred(Size wanted) const {
    const Size fit{std::min(wanted.width, width), std::min(wanted.height, height)};
    return {x + (width - fit.width) / 2, y + (height - fit.height) / 2, fit.width, fit.height};
  }
};

inline int rounded(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace parlor::tui
