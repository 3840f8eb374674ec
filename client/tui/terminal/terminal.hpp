// The real terminal. All of ncurses is behind this class.
#pragma once

#include <cwchar>
#include <map>

#include "client/tui/draw/canvas.hpp"

namespace parlor::tui {

class Terminal {
 public:
  // Takes over the screen until destroyed. Throws if there is no terminal that can do that.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  Look look() const { return look_; }
  Size size() const;
  // Call when the window may have changed size, or been used by another program.
  void measure();

  // Gives the terminal back and stops the process, as Ctrl-Z asks. Returns when it is continued.
  void suspend();

  // What the keyboard sent, as UTF-8.
  std::string as_utf8(std::string bytes);
  // Sends only the cells that differ from what the terminal shows.
  void show(const Canvas& canvas);

 private:
  void adopt_locale();
  void show_cell(Point point, const Cell& cell);
  short pair_for(const Style& style);

  Look look_;
  bool coloured_ = false;
  std::optional<std::mbstate_t> other_encoding_;  // In a locale such as Latin-1.
  std::map<std::pair<Colour, Colour>, short> pairs_;
  Canvas shown_{{}};
};

}  // namespace parlor::tui
