#include "client/tui/model/playback.hpp"

namespace parlor::tui {

void Playback::show(const reply::State& state, const PlayStatus& status, Time now) {
  shown_at_ = now;
  busy_until_ = now + Millis(state.busy_ms);
  for (Entry& entry : log_) entry.due = {};
  for (LogLine& line : view_->show(state, status)) {
    log(std::move(line.text), line.style);
    log_.back().due = now + Millis(rounded(line.progress * state.busy_ms));
  }
}

double Playback::progress(Time now) const {
  if (now >= busy_until_) return 1;
  return std::chrono::duration<double>(now - shown_at_) / (busy_until_ - shown_at_);
}

WakeTime Playback::next_frame(Time now) const {
  constexpr Millis frame{33};
  return now < busy_until_ ? WakeTime(std::min(now + frame, busy_until_)) : std::nullopt;
}

void Playback::log(std::string text, Style style, bool is_chat) {
  // Play must not push the chat out, nor chat the play.
  constexpr int kept_of_each = 60;
  if (std::ranges::count(log_, is_chat, &Entry::is_chat) == kept_of_each) {
    log_.erase(std::ranges::find(log_, is_chat, &Entry::is_chat));
  }
  log_.push_back({std::move(text), style, is_chat});
}

void Playback::retract(std::string_view text) {
  if (!log_.empty() && log_.back().text == text) log_.pop_back();
}

void Playback::clear_log() {
  std::erase_if(log_, [](const Entry& entry) { return !entry.is_chat; });
}

Playback::Lines Playback::newest(bool is_chat, Size room, Time now) const {
  Lines lines;
  for (std::size_t index = log_.size(); index-- > 0;) {
    const Entry& entry = log_[index];
    if (entry.due > now || entry.is_chat != is_chat) continue;
    const auto wrapped = wrap(entry.text, room.width - 1);
    if (!lines.empty() && std::ssize(lines) + std::ssize(wrapped) > room.height) break;
    for (std::size_t line = wrapped.size(); line-- > 0;)
      lines.emplace_front(index, (line > 0 ? " " : "") + wrapped[line], entry.style);
  }
  return lines;
}

void Playback::draw_log(Canvas& canvas, Rect room, Time now, bool only_chat) const {
  if (room.height < 2) return;
  canvas.fill(room.row(0), style::muted, U'─');
  if (only_chat) canvas.write(room, "Chat ", style::muted);
  room = room.below(1);

  const Lines chat =
      newest(true, {room.width, only_chat ? room.height : (room.height + 1) / 2}, now);
  const int rows = only_chat ? 0 : std::max(0, room.height - static_cast<int>(chat.size()));
  Lines play = newest(false, {room.width, rows}, now);
  if (std::ssize(play) > rows) play.resize(rows);
  Lines lines;
  std::ranges::merge(play, chat, std::back_inserter(lines), {}, &Line::entry, &Line::entry);
  Pen pen(canvas, room);
  for (const Line& line : lines) pen.line(line.text, line.style);
}

reply::State opening_state(const AnyView& start) {
  reply::State state;
  std::visit([&]<Game G>(G) { state.scene = Scene<G>{std::get<ViewOf<G>>(start)}; },
             all_games[start.index()]);
  return state;
}

}  // namespace parlor::tui
