#include "client/tui/widgets/text_field.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace parlor::tui {
namespace {

constexpr std::string_view line_breaks = "\r\n";

}  // namespace

TextField::TextField(std::string_view suggestion, int max_length)
    : points_(code_points_of(suggestion)),
      cursor_(points_.size()),
      max_length_(static_cast<std::size_t>(max_length)) {}

TextField TextField::secret(std::string_view suggestion) {
  TextField field(suggestion, 64);
  field.hidden_ = true;
  return field;
}

std::string TextField::text() const { return utf8(points_); }

std::size_t TextField::bound_before(std::size_t place) const {
  const auto bounds = cluster_bounds(points_);
  return place == 0 ? 0 : *std::prev(std::ranges::lower_bound(bounds, place));
}

std::size_t TextField::bound_after(std::size_t place) const {
  const auto bounds = cluster_bounds(points_);
  return place == points_.size() ? place : *std::ranges::upper_bound(bounds, place);
}

bool TextField::press(Key pressed) {
  if (pressed == key::clear_line || (suggested_ && is_text(pressed))) {
    points_.clear();
    cursor_ = 0;
  }
  if (is_text(pressed)) {
    if (points_.size() < max_length_) points_.insert(cursor_++, 1, pressed);
  } else if (pressed == key::backspace) {
    const std::size_t end = std::exchange(cursor_, bound_before(cursor_));
    points_.erase(cursor_, end - cursor_);
  } else if (pressed == key::erase) {
    points_.erase(cursor_, bound_after(cursor_) - cursor_);
  } else if (pressed == key::left) {
    cursor_ = bound_before(cursor_);
  } else if (pressed == key::right) {
    cursor_ = bound_after(cursor_);
  } else if (pressed == key::home || pressed == key::end) {
    cursor_ = pressed == key::home ? 0 : points_.size();
  } else if (pressed != key::clear_line) {
    return false;
  }
  suggested_ = false;
  return true;
}

void TextField::paste(std::string_view text) {
  std::string joined;
  for (auto line = first_line(text); !line.empty(); line = first_line(text)) {
    joined.append(joined.empty() ? "" : " ").append(line);
    text.remove_prefix(static_cast<std::size_t>(line.data() - text.data()) + line.size());
  }
  std::ranges::replace(joined, '\t', ' ');
  for (const char32_t point : code_points_of(joined)) press(point);
}

std::string TextField::shown(std::size_t from, std::size_t to) const {
  const std::u32string_view part = std::u32string_view(points_).substr(from, to - from);
  return hidden_ ? utf8(std::u32string(cluster_bounds(part).size() - 1, U'•')) : utf8(part);
}

void TextField::draw(Canvas& canvas, Rect room, bool focused, Style style) const {
  // Scrolls just enough to keep the cursor in sight.
  auto bounds = cluster_bounds(std::u32string_view(points_).substr(0, cursor_));
  int before_cursor = 0;
  for (; bounds.size() > 1; bounds.pop_back()) {
    const int width = width_of(shown(bounds[bounds.size() - 2], bounds.back()));
    if (before_cursor + width >= room.width - 1) break;
    before_cursor += width;
  }
  const bool selected = focused && suggested_;
  canvas.write(room, shown(focused ? bounds.back() : 0, points_.size()),
               selected ? style::selected : style);
  if (focused) canvas.place_cursor(room.corner() + Point{before_cursor, 0});
}

std::string_view first_line(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(line_breaks)));
  return text.substr(0, text.find_first_of(line_breaks));
}

std::optional<std::vector<int>> numbers_in(std::string_view text) {
  constexpr std::string_view separators = " ,";
  std::vector<int> numbers;
  while (text.find_first_not_of(separators) != std::string_view::npos) {
    text.remove_prefix(text.find_first_not_of(separators));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    const auto [end, error] =
        std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    text.remove_prefix(word.size());
  }
  return numbers;
}

}  // namespace parlor::tui
