// What a game is drawn from besides its own view, and the parts that all games draw alike.
#pragma once

#include "client/tui/draw/canvas.hpp"
#include "protocol/server_messages.hpp"
#include "protocol/wording/wording.hpp"

namespace parlor::tui {

inline constexpr int most_at_keyboard = 4;

struct PlayStatus {
  // Always the full number, so that any seat that a state names can be looked up.
  std::array<reply::SeatInfo, max_seats> players{};
  Seats ours{};         // Played at this keyboard.
  Seats keyboard{};     // Those, and any whose player here has quit this game.
  Seats out{};          // Knocked out, with nothing more to lose.
  Seats waiting{};      // Yet to act, as far as we know.
  Seats queued{};       // Ours, with a command that waits for the animation to end.
  double progress = 1;  // Through the animation of the latest state.
  std::optional<int> seconds_left{};
  int turn_seconds = 0;
  bool paused = false;
  std::optional<Seat> paused_by{};
  bool over = false;
  std::string outcome{};      // Such as "Ada wins".
  std::vector<int> places{};  // By seat, once it is over.

  bool busy() const { return progress < 1; }
  Seats at_stake() const { return ours.without(out); }
  bool may_act(Seat seat) const { return ours.contains(seat) && waiting.contains(seat); }
  // Short enough for a sentence.
  std::string name(Seat seat) const;
  std::vector<std::string> names(Seats seats) const;
  SeatNames seat_names() const;
};

Style style_of(Tone tone);

// Each seat has a letter and a colour.
inline char32_t letter_of(Seat seat) { return U'A' + static_cast<char32_t>(seat); }
inline Style badge_of(Seat seat) { return style::badge(colour::seats[seat]); }

// Splits `room` into a board of that size and a panel on its right, centred together.
std::pair<Rect, Rect> board_and_panel(Rect room, Size board);

// The seat's badge and name, and whether its player is away or gone.
void write_player(Pen& pen, const PlayStatus& status, Seat seat);
// Such as "Paused by Ada".
std::string pause_text(const PlayStatus& status);
// Two lines: whom the game waits for, and the countdown.
void write_turn(Canvas& canvas, Pen& pen, const PlayStatus& status, Seats waiting,
                bool is_crowd = false);
// For one who is looking elsewhere. Empty unless the game waits for them.
std::string clock_warning(const PlayStatus& status);
// In place of the panel, whose turn, clock and host are all out of date.
void draw_cut_off(Canvas& canvas, Rect room, bool host_stopped, bool playing);

}  // namespace parlor::tui
