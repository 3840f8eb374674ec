#include "client/tui/screens/table_dialogs.hpp"

#include "client/tui/widgets/dialog.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

Seats reserved_seats(const reply::Table& table) {
  Seats seats;
  for (Seat seat = 0; seat < std::ssize(table.seats); ++seat) {
    if (table.seats[seat].presence == Presence::reserved && !table.seats[seat].bot) seats.add(seat);
  }
  return seats;
}

}  // namespace

// Enter rolls and shoots too, so a stray one must find the harmless answer first.
void ask_to_quit(App& app, Sitting& sitting) {
  const Moment moment = sitting.moment(app.now());
  Dialog dialog{"Quit the game?",
                "Quitting gives up your seat, and counts as a game played.",
                {{"Keep playing", U'n'}},
                colour::amber};
  if (!sitting.alert().empty()) {
    dialog.text = "The server cannot be told, so your turns will run out.";
    dialog.buttons.push_back({"Leave", U'y', [&] { sitting.leave(app.now()); }});
  } else if (moment.ours.size() == 1) {
    dialog.buttons.push_back(
        {"Quit", U'y', [&, seat = moment.ours.first()] { sitting.quit(seat); }});
  } else {
    dialog.text = "Who gives up? It counts as a game played.";
    for (Seat seat = 0; seat < max_seats; ++seat) {
      if (moment.ours.contains(seat)) {
        dialog.buttons.push_back(
            {moment.name(seat), folded(letter_of(seat)), [&, seat] { sitting.quit(seat); }});
      }
    }
    dialog.buttons.push_back({"All of us", U'y', [&] { sitting.leave(app.now()); }});
  }
  ask(app, std::move(dialog));
}

void ask_to_end(App& app, Sitting& sitting) {
  ask(app, Dialog{"End the game?",
                  "It ends for everybody. Nobody wins, and it counts as a game played.",
                  {{"Keep playing", U'n'},
                   {"End game", U'y', [&] { sitting.command_as_host(request::End{}); }}},
                  colour::amber});
}

void ask_to_remove_absent(App& app, Sitting& sitting) {
  const Moment moment = sitting.moment(app.now());
  Dialog dialog{"Remove a player?",
                "A player who is away can be made to quit, once their time to come back is over. "
                "That is usually a minute.",
                {{"Keep waiting", U'n'}},
                colour::amber};
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (moment.players[seat].presence != Presence::away) continue;
    dialog.buttons.push_back({"Remove " + moment.name(seat), folded(letter_of(seat)),
                              [&, seat] { sitting.command_as_host(request::Remove{seat}); }});
  }
  if (dialog.buttons.size() > 1) ask(app, std::move(dialog));
}

void ask_which_bot(App& app, Sitting& sitting, Seat seat) {
  Dialog dialog{"Add a bot", "How well should it play?", {}};
  for (const Level level : {Level::normal, Level::easy, Level::hard}) {
    const std::string_view word = json::word_for(level);
    dialog.buttons.push_back({capitalised(word), static_cast<Key>(word[0]), [&, level, seat] {
                                sitting.command_as_host(request::AddBot{level, seat});
                              }});
  }
  ask(app, std::move(dialog));
}

void ask_who_sits(App& app, Sitting& sitting, Seat seat) {
  const reply::SeatInfo info = sitting.moment(app.now()).players[seat];
  if (info.presence == Presence::reserved) return sitting.seat_guest({info.name, seat});
  ask(app, Prompt{"Play at this keyboard", "What is the player's name?",
                  TextField("", max_name_length), [&, seat](const std::string& name) {
                    sitting.seat_guest({checked_name(name), seat});
                  }});
}

void show_result(App& app, Sitting& sitting, const SessionPtr& session) {
  const Match& match = *sitting.match();
  const Moment moment = sitting.moment(app.now());
  const Result& result = *match.result();
  const Verdict verdict = match.playback().verdict(result, moment);
  const Colour tone = verdict.warning          ? colour::amber
                      : result.winners.empty() ? colour::accent
                                               : colour::seats[result.winners.first()];
  ask(app,
      Dialog{
          verdict.title,
          verdict.text,
          {{moment.ours.empty() ? "Watch again" : "Play again", U'p', [&] { sitting.rematch(); }},
           {"Leaderboard", U'l',
            [&app, game = match.table().game(), session] { open_leaderboard(app, game, session); }},
           {"Leave", U'q', [&] { sitting.leave(app.now()); }}},
          tone,
          {},
          app.now() + Millis(500)});
}

void seat_reserved(Sitting& sitting) {
  const reply::Table& table = sitting.match()->table();
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (reserved_seats(table).contains(seat)) sitting.seat_guest({table.seats[seat].name, seat});
  }
}

void ask_about_reserved(App& app, Sitting& sitting) {
  const Seats seats = reserved_seats(sitting.match()->table());
  if (seats.empty()) return;
  ask(app,
      Dialog{"Where will they play?",
             "The game keeps seats for " + listed(sitting.moment(app.now()).names(seats)) + ".",
             {{"Over the network", U'n'},
              {"At this keyboard", U'k', [&] { seat_reserved(sitting); }}}});
}

void show_rules(App& app, const AnyGame& game) {
  tell(app, "Rules of " + std::string(title_of(game)), std::string(kit_of(game).rules));
}

}  // namespace parlor::tui
