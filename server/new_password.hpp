#pragma once

#include <string>

namespace parlor::server {

// The first line of standard input. On a terminal it is asked for twice, and not shown.
// Throws if it is empty.
std::string read_new_password();

}  // namespace parlor::server
