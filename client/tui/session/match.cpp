#include "client/tui/session/match.hpp"

namespace parlor::tui {

Match::Match(const reply::Table& table) : table_(table), playback_(table.game()) {
  playback_.show(opening_state(table.start), {}, {});
}

void Match::receive(const reply::Table& table) {
  if (table.start.index() != table_.start.index()) return;
  if (table.match == table_.match) {
    log_changes(table);
  } else {
    // A rematch keeps the chat, and the view with its player's preferences.
    seq_.reset();
    result_.reset();
    paused_ = false;
    playback_.show(opening_state(table.start), {}, {});
    playback_.clear_log();
  }
  table_ = table;
}

void Match::log_changes(const reply::Table& next) {
  for (std::size_t seat = 0; seat < std::min(table_.seats.size(), next.seats.size()); ++seat) {
    const reply::SeatInfo& was = table_.seats[seat];
    const reply::SeatInfo& is = next.seats[seat];
    if (was.presence == is.presence || is.level || was.level) continue;
    if (is.presence == Presence::away) {
      playback_.log(is.name + " is away", style::warning);
    } else if (is.presence == Presence::here) {
      playback_.log(is.name + (was.presence == Presence::away ? " is back" : " sits down"),
                    style::good);
    } else if (!in_play() && !was.name.empty()) {
      playback_.log(was.name + " left the table", style::muted);
    }
  }
  if (next.host != table_.host && !next.host.empty() && !result_) {
    playback_.log(next.host + " is now the host", style::muted);
  }
  if (next.rematch && !table_.rematch) playback_.log("A rematch is open: press P", style::accent);
}

void Match::receive(const reply::State& state, Time now) {
  if (state.match != table_.match || state.scene.index() != table_.start.index() ||
      state.seq < seq_)
    return;
  // The same state comes to each person at this keyboard, and again after a rejoin.
  if (state.seq != seq_) playback_.show(state, moment(now), now);
  seq_ = state.seq;
  waiting_ = state.waiting;
  result_ = state.result;
  if (state.deadline_ms) paused_ = false;
  set_deadline(state.deadline_ms, now);
}

void Match::receive(const reply::Clock& clock, Time now) {
  paused_ = clock.paused;
  set_deadline(clock.deadline_ms, now);
}

void Match::receive(const reply::Chat& chat, Time now) {
  chat_ = chat.from + ": " + chat.text;
  std::ranges::replace(chat_, '\n', ' ');
  chat_until_ = now + std::chrono::seconds(6);
  playback_.log(chat_, style::strong(chat.seat ? colour::seats[*chat.seat] : colour::terminal),
                true);
}

void Match::set_deadline(std::optional<int> deadline_ms, Time now) {
  deadline_ = deadline_ms ? Alarm(now + Millis(*deadline_ms)) : std::nullopt;
}

Moment Match::moment(Time now) const {
  Moment moment{.waiting = in_play() ? waiting_ : Seats(),
                .progress = playback_.progress(now),
                .turn_seconds = static_cast<int>(std::ceil(table_.turn_seconds)),
                .paused = paused_,
                .over = result_.has_value()};
  std::ranges::copy(table_.seats, moment.players.begin());
  if (deadline_ && in_play()) {
    // The clock does not run during an animation.
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(*deadline_ - std::max(now, playback_.busy_until()));
    moment.seconds_left = std::clamp(static_cast<int>(left.count()), 0, moment.turn_seconds);
  }
  return moment;
}

std::string Match::fresh_chat(Time now) const { return now < chat_until_ ? chat_ : ""; }

Alarm Match::alarm(Time now) const {
  Alarm alarm = playback_.next_frame(now);
  if (now < chat_until_) alarm = earlier(alarm, chat_until_);
  if (in_play() && deadline_ && now < *deadline_) {
    const auto shown = std::chrono::ceil<std::chrono::seconds>(*deadline_ - now);
    alarm = earlier(alarm, *deadline_ - shown + std::chrono::seconds(1));
  }
  return alarm;
}

}  // namespace parlor::tui
