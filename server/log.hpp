// The server's log.
#pragma once

#include <string>

namespace parlor::server::log {

// Until this is called, nothing is logged. The file rotates at 4 MiB, and three old ones are kept.
void open(const std::string& file, bool also_to_console);

// Each writes one line, whatever the text holds, and never waits for the console.
void info(const std::string& text);
void warn(const std::string& text);
void error(const std::string& text);

}  // namespace parlor::server::log
