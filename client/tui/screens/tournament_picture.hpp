// What a tournament looks like in each of its phases.
#pragma once

#include "client/tui/widgets/chrome.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::tui {

// Fills `room`. The list is of the standings.
void draw_tournament(Canvas& canvas, Rect room, const reply::Tournament& tournament,
                     const List& list);

}  // namespace parlor::tui
