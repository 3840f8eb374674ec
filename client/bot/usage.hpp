#pragma once

#include <print>

#include "platform/command_line.hpp"
#include "protocol/text.hpp"

namespace parlor::bot {

// For a mistake in the flags that the parser cannot see. Returns the exit code.
inline int usage_error(std::string_view command, std::string_view mistake) {
  if (mistake.ends_with('.')) mistake.remove_suffix(1);
  std::print(stderr, "{}: {} (see --help).\n", command, printable(mistake));
  return platform::exit_code::usage;
}

}  // namespace parlor::bot
