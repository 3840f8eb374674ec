// `parlor-server tournament`: running one on a server with no screen.
#pragma once

#include "server/owner_link.hpp"

namespace parlor::server {

// `words` are those that follow `tournament`.
std::optional<std::string> mistake_in_tournament(const std::vector<std::string>& words);
// Throws if it is refused.
void run_tournament_command(const std::vector<std::string>& words, OwnerLink& link);

}  // namespace parlor::server
