// The frame that every screen shares: a title bar above, and the keys below.
#pragma once

#include "client/tui/draw/canvas.hpp"
#include "client/tui/widgets/text_field.hpp"
#include "protocol/wording/wording.hpp"

namespace parlor::tui {

struct Hint {
  std::string keys;
  std::string action;
  bool enabled = true;
};
using Hints = std::vector<Hint>;

// The rows between the two.
inline Rect body_of(const Canvas& canvas) { return canvas.area().inset(0, 1); }
// The same, narrowed to a width that is easy to read.
Rect page_of(const Canvas& canvas);
inline Rect footer_of(const Canvas& canvas) {
  return canvas.area().below(canvas.area().height - 1);
}

void draw_title(Canvas& canvas, std::string_view title, std::string_view detail = {});
// Takes the place of the title bar.
void draw_alert(Canvas& canvas, std::string_view text, Colour colour = colour::red);
// Leaves out the hints before the last that do not fit.
void draw_hints(Canvas& canvas, const Hints& hints);
// A whole screen, while there is nothing else to show.
void draw_waiting(Canvas& canvas, std::string_view text);
// A bar that fills `room` when `part` is 1. The symbols are for its full and its empty part.
void draw_meter(Canvas& canvas, Rect room, double part, Colour colour,
                std::u32string_view symbols = U"█░");

std::string capitalised(std::string_view word);
// Local time, in the strftime `format`.
std::string date_text(std::int64_t seconds_since_1970, const char* format = "%Y-%m-%d %H:%M");

}  // namespace parlor::tui
