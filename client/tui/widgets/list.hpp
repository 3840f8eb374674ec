// A scrolling list with columns.
#pragma once

#include <functional>

#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

struct Column {
  std::string_view heading;
  int width = 0;  // 0 takes what the others leave.
  Align align = Align::left;
};
using Columns = std::vector<Column>;
using Row = std::vector<std::string>;

void draw_headings(Canvas& canvas, Rect room, const Columns& columns);
void draw_row(Canvas& canvas, Rect room, const Columns& columns, const Row& row, Style style);

class List {
 public:
  int count() const { return count_; }
  int selected() const { return selected_; }
  void resize(int count);
  void select(int index);

  // Says whether the key is one that moves the selection.
  bool press(Key pressed);
  // Asks only for the rows in sight. With none, it says `when_empty`.
  void draw(Canvas& canvas, Rect room, const Columns& columns,
            const std::function<Row(int)>& row_at, std::string_view when_empty,
            bool has_keys = true) const;

 private:
  int count_ = 0;
  int selected_ = 0;
};

}  // namespace parlor::tui
