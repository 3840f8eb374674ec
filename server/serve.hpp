#pragma once

#include "server/settings.hpp"

namespace parlor::server {

// Runs a server until it is told to stop, and returns the exit code.
int serve(Settings settings);

}  // namespace parlor::server
