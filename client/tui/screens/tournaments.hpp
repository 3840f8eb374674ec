// The ways into tournaments. All are for a lobby, or a screen above one.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/model/server_visit.hpp"

namespace parlor::tui {

enum class Entry : std::uint8_t { enter, follow };

// The list of them, from which one can be organised too.
void open_tournaments(App& app, VisitPtr visit);
// The code may be in any case.
void open_tournament(App& app, VisitPtr visit, std::string code, Entry entry);

// The lobby calls this first in every update, even while it is covered. If the visitor's tournament
// needs them, it closes all above the lobby, opens that instead, and returns true.
bool follow_tournament(App& app, const Screen& lobby, const VisitPtr& visit);

}  // namespace parlor::tui
