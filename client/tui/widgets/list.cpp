#include "client/tui/widgets/list.hpp"

#include <format>

namespace parlor::tui {

void draw_row(Canvas& canvas, Rect room, const Columns& columns, const Row& row, Style style) {
  constexpr int gap = 2;
  canvas.fill(room.row(0), style);
  int spare = room.width;
  for (const Column& column : columns) spare -= column.width + gap;
  Rect cell = room.row(0).beyond(1);
  for (std::size_t index = 0; index < row.size(); ++index) {
    cell.width = columns[index].width == 0 ? spare : columns[index].width;
    canvas.write(cell, row[index], style, columns[index].align);
    cell.x += cell.width + gap;
  }
}

void draw_headings(Canvas& canvas, Rect room, const Columns& columns) {
  Row headings;
  for (const Column& column : columns) headings.emplace_back(column.heading);
  draw_row(canvas, room, columns, headings, style::muted);
  canvas.fill(room.row(1), style::muted, U'─');
}

void List::resize(int count) {
  count_ = count;
  select(selected_);
}

void List::select(int index) { selected_ = std::max(0, std::min(index, count_ - 1)); }

bool List::press(Key pressed) {
  constexpr int page = 10;
  for (const auto& [mover, step] : {std::pair{key::up, -1},
                                    {key::down, 1},
                                    {key::page_up, -page},
                                    {key::page_down, page},
                                    {key::home, -selected_},
                                    {key::end, count_ - selected_}}) {
    if (pressed != mover) continue;
    select(selected_ + step);
    return true;
  }
  return false;
}

void List::draw(Canvas& canvas, Rect room, const Columns& columns,
                const std::function<Row(int)>& row_at, std::string_view when_empty,
                bool has_keys) const {
  draw_headings(canvas, room, columns);
  const Rect rows = room.below(2);
  if (count_ == 0) Pen(canvas, rows.below(1).inset(1, 0)).paragraph(when_empty);
  if (count_ > rows.height) {
    canvas.write(room.row(1), std::format(" {} of {}", selected_ + 1, count_), style::muted,
                 Align::right);
  }
  const int first = std::max(0, std::min(selected_ - rows.height / 2, count_ - rows.height));
  for (int index = first; index < std::min(count_, first + rows.height); ++index) {
    draw_row(canvas, rows.row(index - first), columns, row_at(index),
             index == selected_ && has_keys ? style::selected : style::plain);
  }
}

}  // namespace parlor::tui
