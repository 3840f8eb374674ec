// What parlor-server prints, so that its host can bring friends in.
#pragma once

#include "server/net/acceptor.hpp"
#include "server/settings.hpp"

namespace parlor::server {

// The likeliest comes first.
std::vector<Address> addresses_for_friends(const Acceptor& acceptor);

// For those who have parlor.
std::string terminal_invitation(const Acceptor& acceptor, const Settings& settings);
// For browsers. The code stands in for a password only `on_terminal`: other output may be kept.
std::string web_invitation(const Acceptor& acceptor, const Settings& settings,
                           const std::string& fingerprint, bool on_terminal);

}  // namespace parlor::server
