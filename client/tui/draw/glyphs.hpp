// Text as the terminal lays it out: in cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlor::tui {

struct Glyph {
  char32_t base = U' ';
  char32_t accent = 0;  // A combining mark, if any.
  int width = 1;        // 1 or 2; or 0 for the cell that the right half of a wide glyph takes.

  bool operator==(const Glyph&) const = default;
};

// Safe for any bytes: controls become '?', and what terminals disagree about is left out.
std::vector<Glyph> glyphs_of(std::string_view text);
std::u32string code_points_of(std::string_view text);
std::string utf8(char32_t point);
int width_of(std::string_view text);

// The nearest thing in ASCII.
char32_t ascii_for(char32_t point);

// Breaks at spaces and newlines, and inside a word that is wider than a line.
std::vector<std::string> wrap(std::string_view text, int width);

}  // namespace parlor::tui
