// The questions that come up at a table. The sitting must outlive each dialog.
#pragma once

#include "client/tui/screens/screens.hpp"

namespace parlor::tui {

void ask_to_quit(App& app, Sitting& sitting);
void ask_to_end(App& app, Sitting& sitting);
void ask_to_remove_absent(App& app, Sitting& sitting);
void ask_which_bot(App& app, Sitting& sitting, Seat seat);
void ask_who_sits(App& app, Sitting& sitting, Seat seat);
void show_result(App& app, Sitting& sitting, const SessionPtr& session);

// Seats at this keyboard the people for whom a loaded game keeps seats.
void seat_reserved(Sitting& sitting);
void ask_about_reserved(App& app, Sitting& sitting);

}  // namespace parlor::tui
