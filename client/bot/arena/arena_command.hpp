#pragma once

namespace parlor::arena {

// `parlor-bot arena`, with argv[0] the word "arena". Returns the exit code.
int arena_command(int argc, const char* const* argv);

}  // namespace parlor::arena
