#include "client/tui/app/app.hpp"

#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/widgets/chrome.hpp"

namespace parlor::tui {
namespace {

void draw_too_small(Canvas& canvas) {
  const Rect area = canvas.area();
  const auto lines =
      wrap(std::format("Window too small\nIt is {}x{}, and Parlor needs {}x{}.", area.width,
                       area.height, smallest_screen.width, smallest_screen.height),
           area.width);
  Rect room = area.centred({area.width, static_cast<int>(lines.size())});
  for (const auto& line : lines) {
    canvas.write(room, line, style::warning, Align::centre);
    room = room.below(1);
  }
}

void draw_layout_hint(Canvas& canvas) {
  const Style style = style::badge(colour::amber);
  canvas.fill(footer_of(canvas), style);
  canvas.write(footer_of(canvas), "Commands are Latin letters. Switch your keyboard layout.", style,
               Align::centre);
}

// A line and its Enter may come at once from a script, and a key or two more over a slow link.
bool looks_pasted(std::u32string_view keys) {
  constexpr std::size_t most_typed_ahead = 2;
  const auto line_end = std::ranges::find_if_not(keys, is_text);
  if (line_end == keys.end() || *line_end != key::enter) return false;
  const std::u32string_view rest(line_end + 1, keys.end());
  return rest.size() > most_typed_ahead && std::ranges::any_of(rest, is_text) &&
         std::ranges::all_of(
             rest, [](Key one) { return is_text(one) || one == key::enter || one == key::tab; });
}

}  // namespace

void Screen::close() { app_.close(*this); }

std::size_t App::depth_of(const Screen& screen) const {
  std::size_t depth = 0;
  while (depth < screens_.size() && screens_[depth].get() != &screen) ++depth;
  return depth;
}

std::size_t App::first_shown() const {
  std::size_t first = 0;
  for (std::size_t depth = 0; depth < screens_.size(); ++depth) {
    if (!screens_[depth]->floats()) first = depth;
  }
  return first;
}

// Returns whether the stack changed.
bool App::settle() {
  const bool changed = keep_ < screens_.size() || !opening_.empty();
  while (keep_ < screens_.size()) screens_.pop_back();
  keep_ = all;
  for (auto& screen : std::exchange(opening_, {})) screens_.push_back(std::move(screen));
  return changed;
}

void App::press(Key pressed, Time now) {
  update(now);
  if (!running()) return;
  const bool no_command = needs_latin_layout(pressed) && !screens_.back()->takes_text();
  layout_hint_until_ = no_command ? now + Millis(3000) : Time();
  try {
    screens_.back()->press(pressed);
  } catch (const std::runtime_error& error) {
    tell(*this, "That did not work", error.what());
  }
  settle();
}

void App::press_together(std::u32string_view keys, Time now) {
  for (update(now); running() && !keys.empty(); keys.remove_prefix(1)) {
    if (screens_.back()->takes_text() && looks_pasted(keys)) return paste(utf8(keys), now);
    press(keys.front(), now);
  }
}

void App::paste(std::string_view text, Time now) {
  update(now);
  if (running()) screens_.back()->paste(text);
}

void App::interrupt(Time now) {
  update(now);
  if (!interrupt_question_.expired()) return;
  for (const auto& screen : screens_) {
    const auto harm = screen->before_interrupt();
    if (!harm) continue;
    const auto question = std::make_shared<int>();
    interrupt_question_ = question;
    const auto stop = [this, question] { interrupted_ = true; };
    ask(*this, Dialog{"Stop Parlor?", *harm, {{"Stay"}, final_button("Stop", stop)}, colour::red});
    settle();
    return;
  }
  interrupted_ = true;
}

void App::update(Time now) {
  now_ = now;
  settle();
  for (std::size_t depth = 0; depth < screens_.size();) {
    try {
      screens_[depth]->update();
    } catch (const std::runtime_error& error) {
      opening_.clear();
      close(*screens_[depth]);
      tell(*this, "That did not work", error.what());
    }
    // A screen that has just been uncovered may have catching up to do.
    depth = settle() ? 0 : depth + 1;
  }
}

void App::draw(Canvas& canvas) const {
  const Rect area = canvas.area();
  if (area.width < smallest_screen.width || area.height < smallest_screen.height) {
    return draw_too_small(canvas);
  }
  for (std::size_t depth = first_shown(); depth < screens_.size(); ++depth) {
    canvas.place_cursor(std::nullopt);
    screens_[depth]->draw(canvas);
  }
  if (now_ < layout_hint_until_) draw_layout_hint(canvas);
}

WakeTime App::wake_time() const {
  WakeTime first;
  if (now_ < layout_hint_until_) first = layout_hint_until_;
  for (const auto& screen : screens_) first = earlier(first, screen->wake_time());
  return first;
}

}  // namespace parlor::tui
