#pragma once

namespace parlor::tui {

// A character, or one of the constants below.
using Key = char32_t;

namespace key {
inline constexpr Key tab = U'\t';
inline constexpr Key enter = U'\n';
inline constexpr Key redraw = 0x0C;      // Ctrl-L
inline constexpr Key people = 0x10;      // Ctrl-P
inline constexpr Key clear_line = 0x15;  // Ctrl-U
inline constexpr Key escape = 0x1B;
inline constexpr Key backspace = 0x7F;
// These lie past the end of Unicode.
inline constexpr Key up = 0x110000;
inline constexpr Key down = up + 1;
inline constexpr Key left = up + 2;
inline constexpr Key right = up + 3;
inline constexpr Key home = up + 4;
inline constexpr Key end = up + 5;
inline constexpr Key page_up = up + 6;
inline constexpr Key page_down = up + 7;
inline constexpr Key back_tab = up + 8;
inline constexpr Key erase = up + 9;
}  // namespace key

constexpr bool is_text(Key pressed) {
  return pressed >= U' ' && pressed != key::backspace && pressed < key::up;
}

// The key as a command. Caps Lock makes no difference, and a Cyrillic, Greek or Hebrew letter is
// the Latin one in the same place.
Key folded(Key pressed);
// Whether it is a letter of some other script, which cannot be a command.
bool needs_latin_layout(Key pressed);

inline bool means_back(Key pressed) { return pressed == key::escape || folded(pressed) == U'q'; }

}  // namespace parlor::tui
