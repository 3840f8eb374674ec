#include "client/tui/games/play_status.hpp"

#include <format>

#include "client/tui/widgets/chrome.hpp"

namespace parlor::tui {

std::string PlayStatus::name(Seat seat) const {
  const std::string& given = players[seat].name;
  return seat_name(seat, given.empty() ? "" : wrap(given, 64).front());
}

SeatNames PlayStatus::seat_names() const {
  SeatNames all;
  for (Seat seat = 0; seat < max_seats; ++seat) all[seat] = name(seat);
  return all;
}

Style style_of(Tone tone) {
  constexpr std::array styles{style::plain, style::muted, style::good, style::warning,
                              style::danger};
  return styles.at(static_cast<std::size_t>(tone));
}

std::vector<std::string> PlayStatus::names(Seats seats) const {
  std::vector<std::string> all;
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (seats.contains(seat)) all.push_back(name(seat));
  }
  return all;
}

std::pair<Rect, Rect> board_and_panel(Rect room, Size board) {
  constexpr int widest_panel = 42;
  const int gap = room.width - board.width > 30 ? 2 : 1;
  const Rect both = room.centred({board.width + gap + widest_panel, board.height});
  Rect panel = both.beyond(board.width + gap);
  panel.width -= gap - 1;
  return {{both.x, both.y, board.width, board.height}, panel};
}

void write_player(Pen& pen, const PlayStatus& status, Seat seat) {
  const Presence presence = status.players[seat].presence;
  if (presence == Presence::away) pen.write_right("away", style::warning);
  pen.write(" " + utf8(letter_of(seat)) + " ", badge_of(seat)).write(" ");
  pen.write(status.name(seat), presence == Presence::left ? style::muted : style::bold);
}

std::string pause_text(const PlayStatus& status) {
  return status.paused_by ? "Paused by " + status.name(*status.paused_by) : "Clock paused";
}

void write_turn(Canvas& canvas, Pen& pen, const PlayStatus& status, Seats waiting, bool is_crowd) {
  if (status.over && !status.busy())
    return void(pen.line("The game is over", style::muted).line(status.outcome, style::bold));
  if (status.ours.size() == 1 && waiting.contains(status.ours.first())) waiting = status.ours;
  if (waiting.size() == 1) {
    const std::string name = status.name(waiting.first());
    const std::string full = "Waiting for " + name;
    const bool brief = status.ours.contains(waiting.first()) || width_of(full) > pen.room().width;
    pen.write(waiting == status.ours ? "Your turn"
              : brief                ? name + "'s turn"
                                     : full,
              style::strong(colour::seats[waiting.first()]));
  } else if (!waiting.empty() && is_crowd) {
    constexpr int most_spaced = 6;
    pen.write("Waiting for ", style::bold);
    for (const Seat seat : waiting) {
      pen.write(utf8(letter_of(seat)), style::strong(colour::seats[seat]));
      if (waiting.size() <= most_spaced) pen.write(" ");
    }
  } else if (!waiting.empty()) {
    pen.write("Waiting for both", style::bold);
  }
  pen.next_line();

  if (status.paused) {
    pen.write(pause_text(status), style::warning);
  } else if (status.seconds_left) {
    constexpr int hurry = 3;
    const int seconds = *status.seconds_left;
    pen.write_right(std::format("{:2} s", seconds), seconds <= hurry ? style::danger : style::bold);
    draw_meter(canvas, pen.room(), static_cast<double>(seconds) / std::max(status.turn_seconds, 1),
               seconds <= hurry ? colour::red : colour::accent, U"━·");
  }
  pen.next_line();
}

std::string clock_warning(const PlayStatus& status) {
  for (const Seat seat : status.ours) {
    if (status.may_act(seat) && status.seconds_left)
      return std::format("Your clock is running: {} left", counted(*status.seconds_left, "second"));
  }
  return "";
}

void draw_cut_off(Canvas& canvas, Rect room, bool host_stopped, bool playing) {
  Pen pen(canvas, room);
  pen.line(host_stopped ? "The host has stopped" : "No link to the server", style::warning);
  if (playing) {
    pen.next_line().paragraph(
        host_stopped ? "A game in play waits, with your seat, until the server is back."
                     : "If the server is still running, your turns time out meanwhile.");
  }
  pen.next_line().paragraph("Stay here to rejoin as soon as it answers.", style::muted);
}

}  // namespace parlor::tui
