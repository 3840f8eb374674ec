#include "client/tui/widgets/game_tabs.hpp"

namespace parlor::tui {

bool GameTabs::press(Key pressed) {
  constexpr std::size_t count = all_games.size();
  if (pressed == key::right || pressed == key::tab) {
    index_ = (index_ + 1) % count;
  } else if (pressed == key::left || pressed == key::back_tab) {
    index_ = (index_ + count - 1) % count;
  } else if (pressed >= U'1' && pressed < U'1' + count) {
    index_ = pressed - U'1';
  } else {
    return false;
  }
  return true;
}

void GameTabs::draw(Canvas& canvas, Rect row) const {
  int width = 6;
  for (const auto& one : all_games) width += width_of(title_of(one)) + 4;
  Pen pen(canvas, row.row(0).centred({width, 1}));
  pen.write("◄  ", style::muted);
  for (const auto& one : all_games) {
    pen.write("  " + std::string(title_of(one)) + "  ",
              one.index() == index_ ? style::selected : style::plain);
  }
  pen.write("  ►", style::muted);
}

}  // namespace parlor::tui
