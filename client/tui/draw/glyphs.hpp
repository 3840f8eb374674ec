// Text as the terminal lays it out: in cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlor::tui {

// What a reader takes for one character: a grapheme cluster.
struct Glyph {
  char32_t base = U' ';
  std::u32string rest{};  // Such as accents, vowel signs and tone marks.
  int width = 1;          // In cells; or 0 for a cell that the glyph to its left runs into.

  std::string text() const;
  bool operator==(const Glyph&) const = default;
};

// Safe for any bytes: controls become '?', and what terminals disagree about is left out.
std::vector<Glyph> glyphs_of(std::string_view text);
std::u32string code_points_of(std::string_view text);
// Where each grapheme cluster starts, and where the last ends.
std::vector<std::size_t> cluster_bounds(std::u32string_view points);
std::string utf8(char32_t point);
std::string utf8(std::u32string_view points);
int width_of(std::string_view text);

// The nearest thing in ASCII.
char32_t ascii_for(char32_t point);

// Breaks at spaces and newlines, and inside a word that is wider than a line.
std::vector<std::string> wrap(std::string_view text, int width);

}  // namespace parlor::tui
