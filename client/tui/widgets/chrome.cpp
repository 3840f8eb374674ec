#include "client/tui/widgets/chrome.hpp"

#include <ctime>
#include <format>

namespace parlor::tui {

Rect page_of(const Canvas& canvas) { return body_of(canvas).inset(2, 1).centred({96, 34}); }

void draw_title(Canvas& canvas, std::string_view title, std::string_view detail) {
  constexpr Colour bar = 24;
  const Rect row = canvas.area().row(0);
  Style light = style::badge(bar);
  light.bold = false;
  canvas.fill(row, light);
  Pen(canvas, row.inset(1, 0))
      .write(title, style::badge(bar))
      .write("  ", light)
      .write_right(detail, light);
}

void draw_alert(Canvas& canvas, std::string_view text, Colour colour) {
  const Rect row = canvas.area().row(0);
  canvas.fill(row, style::badge(colour));
  canvas.write(row, text, style::badge(colour), Align::centre);
}

void draw_hints(Canvas& canvas, const Hints& hints) {
  const auto width = [](const Hint& hint) { return width_of(hint.keys + hint.action) + 3; };
  canvas.clear(footer_of(canvas));
  Pen pen(canvas, footer_of(canvas).beyond(1));
  for (const Hint& hint : hints) {
    if (&hint != &hints.back() && width(hint) + width(hints.back()) - 2 > pen.room().width)
      continue;
    pen.write(hint.keys, hint.enabled ? style::accent : style::muted).write(" ");
    pen.write(hint.action, hint.enabled ? style::plain : style::muted);
    if (&hint != &hints.back()) pen.write("  ");
  }
}

void draw_waiting(Canvas& canvas, std::string_view text) {
  draw_title(canvas, "Parlor");
  canvas.write(body_of(canvas).centred({76, 1}), text, style::plain, Align::centre);
  draw_hints(canvas, {{"Esc", "cancel"}});
}

void draw_meter(Canvas& canvas, Rect room, double part, Colour colour,
                std::u32string_view symbols) {
  canvas.fill(room, style::muted, symbols[1]);
  room.width = static_cast<int>(std::ceil(std::clamp(part, 0.0, 1.0) * room.width));
  canvas.fill(room, {colour}, symbols[0]);
}

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string date_text(std::int64_t seconds_since_1970, const char* format) {
  const auto seconds = static_cast<std::time_t>(seconds_since_1970);
  std::tm local{};
  std::array<char, 64> text{};
  if (::localtime_r(&seconds, &local) != nullptr)
    std::strftime(text.data(), text.size(), format, &local);
  return text.data();
}

}  // namespace parlor::tui
