#include "client/tui/widgets/key.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <utf8proc.h>

namespace parlor::tui {
namespace {

// The letters of a layout, and what a US keyboard has in their places.
constexpr std::array<std::pair<std::u32string_view, std::u32string_view>, 4> layouts{{
    {U"йцукенгшщзхъфывапролджэячсмитьбюё", U"qwertyuiop[]asdfghjkl;'zxcvbnm,.`"},  // Russian
    {U"іїєґў", U"s]'\\o"},  // Where Ukrainian and Belarusian differ
    {U"ςερτυθιοπασδφγηξκλζχψωβνμ", U"wertyuiopasdfghjklzxcvbnm"},
    {U"קראטוןםפשדגכעיחלךףזסבהנמצתץ",  // Hebrew
     U"ertyuiopasdfghjkl;zxcvbnm,."},
}};

}  // namespace

Key folded(Key pressed) {
  if (!is_text(pressed)) return pressed;
  const auto small = static_cast<Key>(utf8proc_tolower(static_cast<utf8proc_int32_t>(pressed)));
  for (const auto& [letters, latin] : layouts) {
    if (const auto place = letters.find(small); place != std::u32string_view::npos)
      return latin[place];
  }
  return small;
}

bool needs_latin_layout(Key pressed) {
  const Key letter = folded(pressed);
  constexpr Key first_greek = 0x370;
  const bool latin = letter < first_greek || (letter >= U'Ḁ' && letter <= U'ỿ');
  if (latin || !is_text(letter)) return false;
  // Many keys of Indic and Thai layouts give marks, whose categories follow those of letters.
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(letter));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC;
}

}  // namespace parlor::tui
