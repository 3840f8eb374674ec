// What only a table's host may ask. Each throws a Refusal, and has then changed nothing.
#pragma once

#include "server/people/session.hpp"
#include "server/saves/saved_games.hpp"
#include "server/services.hpp"

namespace parlor::server {

void add_bot(const Session& host, const request::AddBot& request);
void remove_player(const Session& host, Seat seat, const Services& services);
void start_game(const Session& host, SavedGames& saves);
void end_game(const Session& host);
void save_game(const Session& host, SavedGames& saves, const Services& services);

// Ends a game in play, which counts against the asker if they sit in it.
void end_for(const Session& asker, Table& table);

}  // namespace parlor::server
