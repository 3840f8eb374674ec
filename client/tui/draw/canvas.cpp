#include "client/tui/draw/canvas.hpp"

namespace parlor::tui {

Canvas::Canvas(Size size, Look look)
    : size_(size), look_(look), cells_(static_cast<std::size_t>(size.width * size.height)) {}

// Part of a wide glyph cannot be shown, so covering any of it blanks it all.
void Canvas::blank_glyph_at(Point point) {
  int index = point.y * size_.width + point.x;
  while (cells_[index].glyph.width == 0) --index;
  const int width = cells_[index].glyph.width;
  for (int part = 0; width > 1 && part < width; ++part) cells_[index + part].glyph = {};
}

void Canvas::set(Point point, Glyph glyph, Style style) {
  Cell& cell = cells_[point.y * size_.width + point.x];
  if (style.paper == colour::beneath) style.paper = cell.style.paper;
  if (!look_.painted) {
    if (style.solid) style.ink = style.paper;
    style.paper = colour::terminal;
  }
  cell = {std::move(glyph), style};
}

void Canvas::put(Point point, const Glyph& glyph, Style style) {
  if (!area().contains(point) || !area().contains(point + Point{glyph.width - 1, 0})) return;
  for (int part = 0; part < glyph.width; ++part) blank_glyph_at(point + Point{part, 0});
  set(point, look_.unicode ? glyph : Glyph{ascii_for(glyph.base)}, style);
  for (int part = 1; part < glyph.width; ++part)
    set(point + Point{part, 0}, look_.unicode ? Glyph{.width = 0} : Glyph{U'?'}, style);
}

int Canvas::write(Rect room, std::string_view text, Style style, Align align) {
  if (room.width <= 0 || room.height <= 0) return room.x;
  auto glyphs = glyphs_of(text);
  int width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  if (width > room.width) {
    for (; width >= room.width; glyphs.pop_back()) width -= glyphs.back().width;
    glyphs.push_back({U'…'});
    ++width;
  }

  Point point = room.corner();
  if (align == Align::centre) point.x += (room.width - width) / 2;
  if (align == Align::right) point.x += room.width - width;
  for (const Glyph& glyph : glyphs) {
    put(point, glyph, style);
    point.x += glyph.width;
  }
  return point.x;
}

void Canvas::fill(Rect room, Style style, char32_t symbol) {
  for (int y = room.y; y < room.bottom(); ++y) {
    for (int x = room.x; x < room.right(); ++x) put({x, y}, symbol, style);
  }
}

void Canvas::outline(Rect room, Style style) {
  const Point far{room.right() - 1, room.bottom() - 1};
  for (const int y : {room.y, far.y}) fill({room.x, y, room.width, 1}, style, U'─');
  for (const int x : {room.x, far.x}) fill({x, room.y, 1, room.height}, style, U'│');
  put(room.corner(), U'╭', style);
  put({far.x, room.y}, U'╮', style);
  put({room.x, far.y}, U'╰', style);
  put(far, U'╯', style);
}

std::string Canvas::text() const {
  std::string all;
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      const Glyph& glyph = at({x, y}).glyph;
      if (glyph.width > 0) all += glyph.text();
    }
    while (all.ends_with(' ')) all.pop_back();
    all += '\n';
  }
  return all;
}

Rect Pen::room() const {
  return {rest_.x + used_left_, rest_.y, rest_.width - used_left_ - used_right_,
          std::min(rest_.height, 1)};
}

Pen& Pen::write(std::string_view text, Style style) {
  used_left_ = canvas_.write(room(), text, style) - rest_.x;
  return *this;
}

Pen& Pen::write_right(std::string_view text, Style style) {
  canvas_.write(room(), text, style, Align::right);
  if (!text.empty()) used_right_ += width_of(text) + 1;
  return *this;
}

Pen& Pen::next_line(int count) {
  rest_ = rest_.below(count);
  used_left_ = used_right_ = 0;
  return *this;
}

Pen& Pen::paragraph(std::string_view text, Style style) {
  for (const auto& one : wrap(text, rest_.width)) line(one, style);
  return *this;
}

}  // namespace parlor::tui
