// Programs as they are handed in: a folder each, and files that change.
#pragma once

#include "client/bot/arena/entrant.hpp"

namespace parlor::arena {

struct Entry {
  Entrant entrant;
  std::string problem{};  // Why there is nothing to run, if so.
};

std::string as_shell_word(const std::string& text);

// One for each sub-folder but `out` and hidden ones, by name. Throws a Refusal if there is none.
std::vector<Entry> entries_in(const platform::Path& folder, const platform::Path& out);

// Differs once the command has changed, or the entry's folder, or a file that the command names.
std::string entry_version(const Entrant& entrant, const platform::Path& out);

}  // namespace parlor::arena
