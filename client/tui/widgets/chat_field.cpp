#include "client/tui/widgets/chat_field.hpp"

#include <utility>

#include "client/tui/widgets/chrome.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {

void ChatField::open() { field_.emplace("", max_chat_length); }

std::optional<std::string> ChatField::press(Key pressed) {
  if (pressed != key::enter && pressed != key::escape) {
    field_->press(pressed);
    return std::nullopt;
  }
  const std::string text = std::exchange(field_, std::nullopt)->text();
  if (pressed == key::escape || text.empty()) return std::nullopt;
  return checked_chat(text);
}

void ChatField::paste(std::string_view text) {
  if (field_) field_->paste(text);
}

void ChatField::draw(Canvas& canvas) const {
  if (!field_) return;
  canvas.clear(footer_of(canvas));
  Pen pen(canvas, footer_of(canvas).inset(1, 0));
  pen.write("Say » ", style::accent).write_right("Enter sends, Esc cancels", style::muted);
  field_->draw(canvas, pen.room(), true);
}

}  // namespace parlor::tui
