#include "client/tui/model/table_mirror.hpp"

namespace parlor::tui {

TableMirror::TableMirror(const reply::Table& table) : table_(table), playback_(table.game()) {
  playback_.show(opening_state(table.start), {}, {});
}

void TableMirror::receive(const reply::Table& table) {
  if (table.start.index() != table_.start.index()) return;
  if (table.match == table_.match) {
    log_changes(table);
  } else {
    // A rematch keeps the chat, and the view with its player's preferences.
    rematch_by_.clear();
    seq_.reset();
    result_.reset();
    paused_ = false;
    paused_by_.reset();
    playback_.show(opening_state(table.start), {}, {});
    playback_.clear_log();
  }
  table_ = table;
}

void TableMirror::log_changes(const reply::Table& next) {
  for (std::size_t seat = 0; seat < std::min(table_.seats.size(), next.seats.size()); ++seat) {
    const reply::SeatInfo& was = table_.seats[seat];
    const reply::SeatInfo& is = next.seats[seat];
    if (was.presence == is.presence || is.level || was.level) continue;
    if (is.presence == Presence::away) {
      playback_.log(is.name + " is away", style::warning);
    } else if (is.presence == Presence::here) {
      playback_.log(is.name + (was.presence == Presence::away ? " is back" : " sits down"),
                    style::good);
    } else if (was.presence == Presence::reserved) {
      playback_.log(was.name + "'s seat is open to anybody", style::muted);
    } else if (!in_play() && !was.name.empty()) {
      if (!table_.rematch) rematch_by_ = was.name;
      if (!next.rematch) playback_.log(was.name + " left the table", style::muted);
    }
  }
  for (const std::string& name : next.spectators) {
    if (!std::ranges::contains(table_.spectators, name))
      playback_.log(name + " is watching", style::muted);
  }
  if (next.host != table_.host && !next.host.empty() && !result_) {
    playback_.log(next.host + " is now the host", style::muted);
  }
  if (next.rematch && !table_.rematch) {
    // The server tells of their leaving first, and only then where they went.
    playback_.retract(rematch_by_ + " left the table");
    playback_.log("A rematch is open: press P", style::accent);
  }
}

void TableMirror::receive(const reply::State& state, Time now) {
  if (state.match != table_.match || state.scene.index() != table_.start.index() ||
      state.seq < seq_)
    return;
  // The same state comes to each person at this keyboard, and again after a rejoin.
  if (state.seq != seq_) playback_.show(state, status(now), now);
  seq_ = state.seq;
  waiting_ = state.waiting;
  result_ = state.result;
  if (state.deadline_ms) {
    paused_ = false;
    paused_by_.reset();
  }
  set_deadline(state.deadline_ms, now);
}

void TableMirror::receive(const reply::Waiting& awaited) {
  if (awaited.match == table_.match && awaited.seq == seq_) waiting_ = awaited.waiting;
}

void TableMirror::receive(const reply::Clock& clock, Time now) {
  paused_ = clock.paused;
  paused_by_ = clock.paused_by;
  set_deadline(clock.deadline_ms, now);
}

void TableMirror::receive(const reply::Chat& chat, Time now) {
  chat_ = chat.from + ": " + chat.text;
  std::ranges::replace(chat_, '\n', ' ');
  chat_until_ = now + std::chrono::seconds(6);
  playback_.log(chat_, style::strong(chat.seat ? colour::seats[*chat.seat] : colour::terminal),
                true);
}

void TableMirror::set_deadline(std::optional<int> deadline_ms, Time now) {
  deadline_ = deadline_ms ? WakeTime(now + Millis(*deadline_ms)) : std::nullopt;
}

PlayStatus TableMirror::status(Time now) const {
  PlayStatus status{.out = playback_.view().knocked_out(),
                    .waiting = in_play() ? waiting_ : Seats(),
                    .progress = playback_.progress(now),
                    .turn_seconds = static_cast<int>(std::ceil(table_.turn_seconds)),
                    .paused = paused_ && in_play(),
                    .paused_by = paused_by(),
                    .over = result_.has_value()};
  std::ranges::copy(table_.seats, status.players.begin());
  if (result_) {
    status.outcome = playback_.view().verdict(*result_, status).title;
    status.places = result_->places;
  }
  if (deadline_ && in_play()) {
    // The clock does not run during an animation.
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(*deadline_ - std::max(now, playback_.busy_until()));
    status.seconds_left = std::clamp(static_cast<int>(left.count()), 0, status.turn_seconds);
  }
  return status;
}

std::vector<int> TableMirror::score(Time now) const {
  std::vector<int> wins = table_.score;
  if (!result_ || now < playback_.busy_until()) return wins;
  for (Seat seat = 0; seat < std::ssize(wins); ++seat) {
    if (result_->winners.contains(seat)) ++wins[seat];
  }
  return wins;
}

std::string TableMirror::fresh_chat(Time now) const { return now < chat_until_ ? chat_ : ""; }

WakeTime TableMirror::wake_time(Time now) const {
  WakeTime wake_time = playback_.next_frame(now);
  if (now < chat_until_) wake_time = earlier(wake_time, chat_until_);
  if (in_play() && deadline_ && now < *deadline_) {
    const auto shown = std::chrono::ceil<std::chrono::seconds>(*deadline_ - now);
    wake_time = earlier(wake_time, *deadline_ - shown + std::chrono::seconds(1));
  }
  return wake_time;
}

}  // namespace parlor::tui
