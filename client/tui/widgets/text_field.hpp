// One line of text that the user edits.
#pragma once

#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

class TextField {
 public:
  // The first thing typed replaces `suggestion`; any other edit keeps it.
  explicit TextField(std::string_view suggestion = {}, int max_length = 1024);
  static TextField secret(std::string_view suggestion = {});

  std::string text() const;
  bool empty() const { return points_.empty(); }
  // Says whether the key is one that edits.
  bool press(Key pressed);
  // Takes the text as one line, with a space for each line break.
  void paste(std::string_view text);
  // Makes the text a suggestion again.
  void select() { suggested_ = true; }
  void draw(Canvas& canvas, Rect room, bool focused, Style style = {}) const;

 private:
  // The cursor moves, and erasing goes, by whole grapheme clusters.
  std::size_t bound_before(std::size_t place) const;
  std::size_t bound_after(std::size_t place) const;
  std::string shown(std::size_t from, std::size_t to) const;

  std::u32string points_;
  std::size_t cursor_ = 0;
  std::size_t max_length_;
  bool suggested_ = true;
  bool hidden_ = false;
};

// Of pasted text, the first line that is not empty: a path, an address or a name has no second.
std::string_view first_line(std::string_view text);

// The whole numbers in `text`, parted by spaces or commas. Nothing if it holds anything else.
std::optional<std::vector<int>> numbers_in(std::string_view text);

}  // namespace parlor::tui
