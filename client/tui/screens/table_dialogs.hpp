// The questions that come up at a table. The players must outlive each dialog.
#pragma once

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"

namespace parlor::tui {

// A slip of the finger may open these during play, so `play_on` gets their keys first.
using PlayOn = std::function<bool(Key)>;
void ask_to_quit(App& app, LocalPlayers& local_players, PlayOn play_on);
void ask_to_end(App& app, LocalPlayers& local_players, PlayOn play_on);
void ask_to_remove_absent(App& app, LocalPlayers& local_players, PlayOn play_on);

void ask_to_start(App& app, LocalPlayers& local_players);
void ask_to_leave_as_host(App& app, LocalPlayers& local_players);
void ask_to_free_seat(App& app, LocalPlayers& local_players, Seat seat);
void ask_for_bot_level(App& app, const std::function<void(Level)>& add);
void ask_which_bot(App& app, LocalPlayers& local_players, Seat seat);
void ask_who_sits(App& app, LocalPlayers& local_players, Seat seat);
// Adds to a result's dialog the ratings and the offer of a rematch, which come after it.
std::function<bool(Dialog&)> follow_result(const LocalPlayers& local_players, const VisitPtr& visit,
                                           std::string verdict);
void show_result(App& app, LocalPlayers& local_players, const VisitPtr& visit);
// The rules, before a newcomer's first game of their kind.
void introduce(App& app, const AnyGame& game);
// Such as "Ada (2), Bo (1)", as a name may end in a number. Empty unless the game is a rematch.
std::string score_text(const TableMirror& mirror, Time now);

// All but the reader, by name if they are few.
std::string spectators_text(const reply::Table& table, const std::string& reader);

// The seats that a loaded game or a rematch holds for people who have yet to come.
Seats held_seats(const reply::Table& table);
// Seats at this keyboard the people for whom a loaded game keeps seats.
void seat_reserved(LocalPlayers& local_players);
void ask_about_reserved(App& app, LocalPlayers& local_players);

}  // namespace parlor::tui
