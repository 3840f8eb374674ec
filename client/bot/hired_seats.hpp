#pragma once

#include "protocol/address.hpp"

namespace parlor::bot {

// Plays the seats that a server hands over on standard input, until that ends. The lines are
// `play TOKEN LEVEL` and `drop TOKEN`. A seat that stops by itself is reported on standard output
// as `stopped TOKEN REASON`.
void play_hired_seats(const Address& server);

}  // namespace parlor::bot
