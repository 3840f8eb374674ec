// The questions that come up at a table. The players must outlive each dialog.
#pragma once

#include "client/tui/screens/screens.hpp"

namespace parlor::tui {

void ask_to_quit(App& app, LocalPlayers& local_players);
void ask_to_end(App& app, LocalPlayers& local_players);
void ask_to_remove_absent(App& app, LocalPlayers& local_players);
void ask_which_bot(App& app, LocalPlayers& local_players, Seat seat);
void ask_who_sits(App& app, LocalPlayers& local_players, Seat seat);
void show_result(App& app, LocalPlayers& local_players, const VisitPtr& visit);

// The seats that a loaded game or a rematch holds for people who have yet to come.
Seats held_seats(const reply::Table& table);
// Seats at this keyboard the people for whom a loaded game keeps seats.
void seat_reserved(LocalPlayers& local_players);
void ask_about_reserved(App& app, LocalPlayers& local_players);

}  // namespace parlor::tui
