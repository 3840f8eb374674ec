#pragma once

#include "server/settings.hpp"

namespace parlor::server {

// Runs a server until it is told to stop, and returns the exit code.
int serve(Settings settings);

// Prints how the server that has the data directory is doing, and returns the exit code.
int print_status(const Settings& settings);

}  // namespace parlor::server
