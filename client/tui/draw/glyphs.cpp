#include "client/tui/draw/glyphs.hpp"

#include <algorithm>
#include <array>

#include <utf8proc.h>

#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

bool is_accent(char32_t point) {
  // Variation selectors are marks too, but some terminals widen the glyph before them.
  const auto* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
  return property->category == UTF8PROC_CATEGORY_MN && property->ignorable == 0;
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
    line += utf8(glyph.base) + utf8(glyph.accent);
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

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  glyphs.reserve(text.size());
  for (const char32_t point : code_points_of(text)) {
    if (const int width = utf8proc_charwidth(static_cast<utf8proc_int32_t>(point)); width > 0) {
      glyphs.push_back({point, 0, width});
    } else if (!glyphs.empty() && glyphs.back().accent == 0 && is_accent(point)) {
      glyphs.back().accent = point;
    }
  }
  return glyphs;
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
