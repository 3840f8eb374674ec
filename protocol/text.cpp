#include "protocol/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

#include <utf8proc.h>

#include "protocol/codes.hpp"
#include "protocol/limits.hpp"

namespace parlor {
namespace {

using CodePoint = utf8proc_int32_t;
constexpr CodePoint not_utf8 = -1;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls visit(code point, its bytes). Each byte that is not UTF-8 comes as `not_utf8`.
void for_each_code_point(std::string_view text, auto visit) {
  while (!text.empty()) {
    CodePoint point = not_utf8;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
    const auto size = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(length, 1));
    visit(point, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool is_harmful(CodePoint point) {
  if (point == not_utf8) return true;
  // Emoji and several scripts need the joiners, and flags need the tags.
  if (point == 0x200C || point == 0x200D || (point >= 0xE0020 && point <= 0xE007F)) return false;
  const auto category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

// Unicode's White_Space property.
bool is_white_space(CodePoint point) {
  if (point == not_utf8) return false;
  constexpr CodePoint next_line = 0x85;
  const auto category = utf8proc_category(point);
  return (point >= '\t' && point <= '\r') || point == next_line ||
         category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

bool is_visible(CodePoint point) {
  constexpr CodePoint blank_braille = 0x2800;
  const auto* property = utf8proc_get_property(point);
  return property->charwidth > 0 && property->ignorable == 0 &&
         property->category != UTF8PROC_CATEGORY_ZS && point != blank_braille;
}

std::string checked(std::string_view raw, int max_length, std::string_view code,
                    const std::string& subject) {
  const std::string_view text = trimmed(raw);
  int length = 0;
  bool visible = false;
  for_each_code_point(text, [&](CodePoint point, std::string_view /*bytes*/) {
    if (is_harmful(point)) {
      throw Refusal(code, subject + " cannot hold control or text-direction characters.");
    }
    if (++length > max_length) {
      throw Refusal(code,
                    subject + " may have " + std::to_string(max_length) + " characters at most.");
    }
    visible = visible || is_visible(point);
  });
  if (!visible) throw Refusal(code, subject + " needs at least one visible character.");
  return std::string(text);
}

}  // namespace

std::string checked_name(std::string_view name) {
  return checked(name, max_name_length, code::bad_name, "A name");
}

std::string checked_chat(std::string_view text) {
  return checked(text, max_chat_length, code::bad_message, "A chat line");
}

std::string name_with_ending(std::string_view name, std::string_view ending) {
  std::string result;
  auto room = max_name_length - std::ssize(ending);
  for_each_code_point(name, [&](CodePoint /*point*/, std::string_view bytes) {
    if (room-- > 0) result += bytes;
  });
  return result.append(ending);
}

std::string fold_case(std::string_view name) {
  constexpr auto options = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* folded = nullptr;
  const auto size = utf8proc_map(bytes_of(name), std::ssize(name), &folded, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, &std::free);
  return size < 0 ? std::string(name) : std::string(folded, folded + size);
}

std::string single_spaced(std::string_view text) {
  std::string spaced;
  bool gap = false;
  for_each_code_point(text, [&](CodePoint point, std::string_view bytes) {
    const bool after_gap = std::exchange(gap, is_white_space(point));
    if (gap) return;
    if (after_gap && !spaced.empty()) spaced += ' ';
    spaced += bytes;
  });
  return spaced;
}

std::string name_key(std::string_view name) { return single_spaced(fold_case(name)); }

std::string printable(std::string_view text) {
  std::string safe;
  for_each_code_point(text, [&](CodePoint point, std::string_view bytes) {
    safe += is_harmful(point) ? "?" : bytes;
  });
  return safe;
}

void require_utf8(std::string_view text) {
  int line = 1;
  for_each_code_point(text, [&](CodePoint point, std::string_view /*bytes*/) {
    if (point == '\n') ++line;
    if (point == not_utf8 || point == 0) {
      throw Refusal(code::bad_file, "Line " + std::to_string(line) +
                                        ": the text is not UTF-8. Save the file again as UTF-8.");
    }
  });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (;;) {
    if (text.starts_with(' ')) {
      text.remove_prefix(1);
    } else if (text.ends_with(' ')) {
      text.remove_suffix(1);
    } else if (text.starts_with(no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      return text;
    }
  }
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace parlor
