#pragma once

#include <functional>

#include "client/tui/app/app.hpp"

namespace parlor::tui {

// Runs an App on the real terminal and network, from the screens that `open` gives it, until the
// last one closes or a signal asks. It sleeps unless a key, a message or a screen's wake time
// comes. Returns the signal, or 0.
int run_on_terminal(Profile& profile, const std::function<void(App&)>& open);

}  // namespace parlor::tui
