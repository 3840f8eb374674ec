#pragma once

#include <string>

#include "platform/command_line.hpp"
#include "protocol/limits.hpp"

namespace parlor::server {

// declare() says what each one means.
struct Settings {
  std::string listen;
  int port = default_port;
  bool any_port = false;
  std::string name;
  std::string password;
  bool tls_only = false;
  std::string certificate;
  std::string certificate_key;
  std::string web_name;
  std::string data_dir;
  std::string leaderboard_dir;
  int history_mib = 64;

  double hello_seconds = 60;
  double return_seconds = 60;
  double abandon_seconds = 1800;

  int max_connections = 50'000;
  int max_connections_per_address = 100;
  int max_tables = 20'000;
  int max_tables_per_address = 200;
  int max_spectators = 2000;
  int max_bots = 600;

  bool quiet = false;
  bool lifeline = false;
  bool on_demand = false;
};

// Fills in the defaults that depend on this machine, and declares every flag and setting.
void declare(platform::CommandLine& line, Settings& settings);

// Fills in what follows from other settings, and throws if they cannot be used.
void complete(Settings& settings);

// The user's settings file as it is now, with no flags. Throws if it has a mistake.
Settings settings_from_file();

}  // namespace parlor::server
