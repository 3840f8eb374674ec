// What the subcommands print: safe for a terminal, and within 80 columns.
#pragma once

#include "protocol/contact.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::server {

void print_status(const reply::Status& status, const Contact& contact);
void print_roster(const reply::Roster& roster);
void print_games(const reply::Player& player);
void print_tournaments(const reply::Tournaments& list);
void print_standings(const reply::Tournament& tournament);
void print_sentence(const std::string& sentence);

}  // namespace parlor::server
