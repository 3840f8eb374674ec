#include "client/tui/draw/glyphs.hpp"

#include <algorithm>
#include <array>

#include <utf8proc.h>

#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

// As wcwidth() has it, which ncurses and terminals go by, but in any locale.
int cells_for(char32_t point) {
  const auto* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
  const bool joins_syllable = property->boundclass == UTF8PROC_BOUNDCLASS_V ||
                              property->boundclass == UTF8PROC_BOUNDCLASS_T;
  if (joins_syllable) return 0;
  return property->category == UTF8PROC_CATEGORY_MC ? 1 : property->charwidth;
}

// Joiners and variation selectors: some terminals change the width of what is beside them.
bool is_disputed(char32_t point) {
  return utf8proc_get_property(static_cast<utf8proc_int32_t>(point))->ignorable != 0;
}

void wrap_paragraph(std::string_view text, int width, std::vector<std::string>& lines) {
  std::string line;
  int used = 0;
  for (const Glyph& glyph : glyphs_of(text)) {
    if (used + glyph.width > width) {
      const auto space = glyph.base == U' ' ? std::string::npos : line.rfind(' ');
      lines.push_back(line.substr(0, space));
      line = space == std::string::npos ? "" : line.substr(space + 1);
      used = width_of(line);
      if (glyph.base == U' ') continue;
    }
    line += glyph.text();
    used += glyph.width;
  }
  lines.push_back(line);
}

}  // namespace

std::u32string code_points_of(std::string_view text) {
  const std::string safe = printable(text);
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(safe.data());
  std::u32string points;
  for (utf8proc_ssize_t at = 0; at < std::ssize(safe);) {
    utf8proc_int32_t point = 0;
    at += utf8proc_iterate(bytes + at, std::ssize(safe) - at, &point);
    points += static_cast<char32_t>(point);
  }
  return points;
}

std::vector<std::size_t> cluster_bounds(std::u32string_view points) {
  std::vector<std::size_t> bounds{0};
  utf8proc_int32_t state = 0;
  for (std::size_t next = 1; next <= points.size(); ++next) {
    if (next == points.size() ||
        utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(points[next - 1]),
                                         static_cast<utf8proc_int32_t>(points[next]), &state))
      bounds.push_back(next);
  }
  return bounds;
}

std::vector<Glyph> glyphs_of(std::string_view text) {
  const std::u32string points = code_points_of(text);
  const auto bounds = cluster_bounds(points);
  std::vector<Glyph> glyphs;
  glyphs.reserve(bounds.size());
  for (std::size_t cluster = 1; cluster < bounds.size(); ++cluster) {
    Glyph glyph{.width = 0};
    for (std::size_t at = bounds[cluster - 1]; at < bounds[cluster]; ++at) {
      if (is_disputed(points[at])) continue;
      if (glyph.width == 0) {
        glyph.base = points[at];
      } else {
        glyph.rest += points[at];
      }
      glyph.width += cells_for(points[at]);
    }
    if (glyph.width > 0) glyphs.push_back(std::move(glyph));
  }
  return glyphs;
}

std::string Glyph::text() const { return utf8(base) + utf8(rest); }

std::string utf8(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) text += utf8(point);
  return text;
}

std::string utf8(char32_t point) {
  if (point == 0) return {};
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

int width_of(std::string_view text) {
  int width = 0;
  for (const Glyph& glyph : glyphs_of(text)) width += glyph.width;
  return width;
}

char32_t ascii_for(char32_t point) {
  constexpr std::u32string_view fancy = U"─│╭╮╰╯━╔╗╚╝╫╪◄►▲▼←→↑↓·•●█░▒…×✓♥»";
  constexpr std::u32string_view plain = U"-|..''=####H#<>^v<>^v.*O#.%~x+*>";
  static_assert(fancy.size() == plain.size());
  if (point < 0x80) return point;
  if (const auto found = fancy.find(point); found != std::u32string_view::npos) return plain[found];

  // An accented letter decomposes into the plain letter first.
  std::array<utf8proc_int32_t, 4> parts{};
  int boundary = 0;
  utf8proc_decompose_char(static_cast<utf8proc_int32_t>(point), parts.data(), parts.size(),
                          UTF8PROC_DECOMPOSE, &boundary);
  return parts[0] > ' ' && parts[0] < 0x7F ? static_cast<char32_t>(parts[0]) : U'?';
}

std::vector<std::string> wrap(std::string_view text, int width) {
  std::vector<std::string> lines;
  for (;;) {
    const auto end = text.find('\n');
    wrap_paragraph(text.substr(0, end), std::max(width, 2), lines);
    if (end == std::string_view::npos) return lines;
    text.remove_prefix(end + 1);
  }
}

}  // namespace parlor::tui
