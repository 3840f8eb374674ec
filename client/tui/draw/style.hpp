// Colours are indexes into the xterm palette of 256. Text on the terminal's own background uses
// mid-tones, which read on light and dark alike; boards paint a background of their own.
#pragma once

#include <array>
#include <cstdint>

#include "games/game.hpp"

namespace parlor::tui {

using Colour = std::int16_t;

namespace colour {
inline constexpr Colour terminal = -1;  // Whatever the user has chosen.
inline constexpr Colour beneath = -2;   // As a background: keep the one that is there.
inline constexpr Colour black = 16;
inline constexpr Colour white = 231;
inline constexpr Colour grey = 244;
inline constexpr Colour red = 160;
inline constexpr Colour amber = 166;
inline constexpr Colour green = 28;
inline constexpr Colour accent = 31;
inline constexpr std::array<Colour, max_seats> seats{32, 166, 134, 29, 162, 136, 37, 63};
}  // namespace colour

struct Style {
  Colour ink = colour::terminal;
  Colour paper = colour::beneath;
  bool bold = false;
  bool faint = false;  // Shows only where there is no grey.
  bool solid = false;  // Stands out as reverse video where there are no backgrounds.

  bool operator==(const Style&) const = default;
};

namespace style {
constexpr Style strong(Colour ink) { return {.ink = ink, .bold = true}; }
constexpr Style badge(Colour paper) {
  return {.ink = colour::white, .paper = paper, .bold = true, .solid = true};
}

inline constexpr Style plain{};
inline constexpr Style bold{.bold = true};
inline constexpr Style muted{.ink = colour::grey, .faint = true};
inline constexpr Style accent = strong(colour::accent);
inline constexpr Style good = strong(colour::green);
inline constexpr Style warning = strong(colour::amber);
inline constexpr Style danger = strong(colour::red);
inline constexpr Style selected = badge(colour::accent);
}  // namespace style

// What the terminal can show.
struct Look {
  bool unicode = true;
  bool painted = true;  // It has 256 colours. Without them no background is drawn.

  bool has_pixels() const { return unicode && painted; }
};

}  // namespace parlor::tui
