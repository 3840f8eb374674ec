// A match as it is shown, live or replayed: the latest state, its animation, and the log.
#pragma once

#include <deque>

#include "client/tui/app/time.hpp"
#include "client/tui/games/game_view.hpp"

namespace parlor::tui {

class Playback {
 public:
  explicit Playback(AnyGame game) : game_(game), view_(kit_of(game).make_view()) {}

  const AnyGame& game() const { return game_; }
  const GameView& view() const { return *view_; }
  GameView& view() { return *view_; }

  // The state must be of this game. Its events play from `now` for its `busy_ms`.
  void show(const reply::State& state, const PlayStatus& status, Time now);
  Time busy_until() const { return busy_until_; }
  double progress(Time now) const;
  WakeTime next_frame(Time now) const;

  void log(std::string text, Style style, bool is_chat = false);
  // Takes back the newest line, if it is this one.
  void retract(std::string_view text);
  // Keeps the chat.
  void clear_log();
  // Oldest first. Half of the rows are kept for chat, so that no run of moves scrolls it away.
  void draw_log(Canvas& canvas, Rect room, Time now, bool only_chat = false) const;

 private:
  struct Entry {
    std::string text;
    Style style;
    bool is_chat = false;
    Time due{};
  };

  struct Line {
    std::size_t entry = 0;
    std::string text;
    Style style;
  };
  using Lines = std::deque<Line>;
  // The newest entries of the chat or of the play that fit, and at least one.
  Lines newest(bool is_chat, Size room, Time now) const;

  AnyGame game_;
  std::unique_ptr<GameView> view_;
  Time shown_at_;
  Time busy_until_;
  std::deque<Entry> log_;
};

// The state that shows a table before play.
reply::State opening_state(const AnyView& start);

}  // namespace parlor::tui
