// Words that the server sends, so that every client shows the same.
#pragma once

#include "protocol/client_messages.hpp"

namespace parlor {

// A game's own options, as in "5 life" or "classic".
std::string rules_caption(const AnySetup& setup);

}  // namespace parlor
