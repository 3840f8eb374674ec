#pragma once

namespace parlor::bot {

// `parlor-bot`: takes one seat and plays it to the end. Returns the exit code.
int play_command(int argc, const char* const* argv);

}  // namespace parlor::bot
