#include "client/tui/screens/approval.hpp"

#include <format>

#include "client/tui/app/dialog.hpp"

namespace parlor::tui {

std::size_t Approval::index_shown() const {
  const auto& waiting = feed_.roster().waiting;
  const auto same = std::ranges::find_if(waiting, [&](const reply::RosterRow& one) {
    return shown_ && one.name == shown_->name && one.device == shown_->device &&
           one.address == shown_->address;
  });
  return static_cast<std::size_t>(same - waiting.begin());
}

void Approval::show(const reply::RosterRow& device) {
  shown_ = device;
  seen_at_ = app_.now() + std::chrono::seconds(1);
}

void Approval::update(bool has_keys) {
  const auto& waiting = feed_.roster().waiting;
  const bool uncovered = !std::exchange(has_keys_, has_keys) && has_keys;
  if (waiting.empty()) return shown_.reset();
  const std::size_t index = index_shown();
  if (index == waiting.size() || uncovered) show(waiting[index % waiting.size()]);
}

WakeTime Approval::wake_time() const {
  return shown_ && too_new() ? WakeTime(seen_at_) : std::nullopt;
}

Rect Approval::draw(Canvas& canvas, Rect room) const {
  if (!shown_) return room;
  Pen pen(canvas, room.inset(1, 0));
  pen.paragraph(std::format("Device {} at {} asks to play as {}.", shown_->device, shown_->address,
                            shown_->name),
                style::warning);
  if (const std::size_t count = feed_.roster().waiting.size(); count > 1)
    pen.write_right(std::format("Tab next ({} of {})", index_shown() + 1, count));
  if (has_keys_ && !too_new()) {
    pen.write(confirm_key_name, style::accent)
        .write(" approves it, if their screen shows " + shown_->device + ".");
  }
  return room.below(pen.next_line(2).rest().y - room.y);
}

bool Approval::press(Key pressed) {
  if (!shown_ || (pressed != key::tab && pressed != confirm_key)) return false;
  const auto& waiting = feed_.roster().waiting;
  if (pressed == key::tab) {
    show(waiting[(index_shown() + 1) % waiting.size()]);
  } else if (!too_new()) {
    feed_.command(AdminAction::approve, shown_->name, shown_->device);
    show(*shown_);  // So that a held key asks once.
  }
  return true;
}

}  // namespace parlor::tui
