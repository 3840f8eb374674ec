// The real terminal. All of ncurses is behind this class.
#pragma once

#include <map>

#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/key.hpp"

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
  // Call when the window may have changed size.
  void measure();

  // Gives the terminal back and stops the process, as Ctrl-Z asks. Returns when it is continued.
  void suspend();

  // Never waits.
  std::optional<Key> read_key();
  // Sends only the cells that differ from what the terminal shows.
  void show(const Canvas& canvas);

 private:
  void show_cell(Point point, const Cell& cell);
  short pair_for(const Style& style);

  Look look_;
  bool coloured_ = false;
  std::map<std::pair<Colour, Colour>, short> pairs_;
  Canvas shown_{{}};
};

}  // namespace parlor::tui
