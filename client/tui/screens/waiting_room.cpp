#include "client/tui/screens/waiting_room.hpp"

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/table_dialogs.hpp"
#include "client/tui/screens/table_terms.hpp"

namespace parlor::tui {

std::optional<Seat> WaitingRoom::first_free() const {
  const auto& seats = table().seats;
  const auto found = std::ranges::find_if(seats, is_free);
  return found == seats.end() ? std::nullopt
                              : std::optional(static_cast<Seat>(found - seats.begin()));
}

Seat WaitingRoom::chosen() const {
  const Seat last = static_cast<Seat>(table().seats.size()) - 1;
  return std::min(last, picked_.value_or(first_free().value_or(last)));
}

Rect WaitingRoom::draw(Canvas& canvas, Rect room) const {
  const PlayStatus status = local_players_.status(app_.now());
  Pen pen(canvas, room);
  pen.line("Players", style::bold).next_line();
  for (Seat seat = 0; seat < std::ssize(table().seats); ++seat) {
    const reply::SeatInfo& info = table().seats[seat];
    pen.write(seat == chosen() && (local_players_.is_host() || first_free()) ? "»" : " ",
              style::accent);
    if (info.presence == Presence::open) {
      pen.write(" " + utf8(letter_of(seat)) + " ", badge_of(seat)).line(" open seat", style::muted);
      continue;
    }
    pen.write_right(is_free(info) ? "held" : info.name == table().host ? "host" : "", style::muted);
    write_player(pen, status, seat);
    pen.next_line();
  }

  pen.next_line();
  if (local_players_.is_host() && !table().starts_itself) {
    pen.write(" ")
        .line("[ Start ]", first_free() ? style::muted : style::badge(colour::green))
        .next_line();
  }
  pen.paragraph(terms_text(table().rules, table().turn_seconds, table().pace) + ".", style::muted);
  if (!table().ranked) pen.paragraph("This game is unranked.", style::warning);
  if (const Seats held = held_seats(table()); !held.empty()) {
    pen.paragraph((held.size() == 1 ? "A seat is held for " : "Seats are held for ") +
                  listed(status.names(held)) + "." +
                  (local_players_.is_host() ? " X opens a held seat to anybody." : ""));
  } else if (first_free() && table().starts_itself && local_players_.is_host()) {
    pen.paragraph("Nobody else has come yet. The game starts as soon as somebody does.");
    pen.write("Press ").write("B", style::accent).line(" to play a bot instead.");
  } else if (first_free()) {
    pen.paragraph(std::format("Waiting for players to join table {}.{}", table().match,
                              can_invite() ? " Press I to invite." : ""));
  } else if (!local_players_.is_host()) {
    pen.paragraph("Waiting for " + table().host + " to start.");
  }
  if (first_free() && !addresses_.empty())
    pen.paragraph("Friends run parlor and choose Join, or type " + addresses_.front(),
                  style::accent);
  return pen.rest();
}

Hints WaitingRoom::hints() const {
  const reply::SeatInfo& seat = table().seats[chosen()];
  const bool free = is_free(seat);
  Hints all;
  if (local_players_.is_host()) {
    all = {{is_private_ ? "Enter" : confirm_key_name, "start", !first_free()}, {"↑↓", "seat"}};
    if (table().starts_itself) all.clear();
    if (seat.presence != Presence::open) all.push_back({"X", free ? "open" : "remove"});
    if (free) all.push_back({"B", "add bot"});
  }
  if (can_invite()) all.push_back({"I", "invite"});
  if (free) all.push_back({"H", "play here"});
  return all;
}

void WaitingRoom::press(Key pressed) {
  const Seat seat = chosen();
  const int seats = static_cast<int>(table().seats.size());
  const bool free = is_free(table().seats[seat]);
  const Key letter = folded(pressed);
  picked_.reset();
  if (pressed == key::up || pressed == key::down) {
    picked_ = (seat + (pressed == key::up ? seats - 1 : 1)) % seats;
  } else if (pressed == confirm_key || pressed == key::enter) {
    if (first_free() || !local_players_.is_host()) return;
    if (pressed == key::enter && !is_private_) return ask_to_start(app_, local_players_);
    local_players_.command_as_host(request::Start{});
  } else if (letter == U'i' && can_invite()) {
    open_guest_list(app_, visit_, local_players_);
  } else if (letter == U'h' && free) {
    if (local_players_.status(app_.now()).ours.size() >= most_at_keyboard)
      return tell(app_, "No room here", std::string(keyboard_is_full));
    ask_who_sits(app_, local_players_, seat);
  } else if (letter == U'b' && free && local_players_.is_host()) {
    ask_which_bot(app_, local_players_, seat);
  } else if (letter == U'x' && table().seats[seat].presence != Presence::open &&
             local_players_.is_host()) {
    if (table().seats[seat].name == table().host) {
      return tell(app_, "That is your own seat", "Pick another with ↑ and ↓. Q leaves the table.");
    }
    ask_to_free_seat(app_, local_players_, seat);
  }
}

}  // namespace parlor::tui
