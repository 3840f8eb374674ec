// What somebody should know of a table before sitting down at it.
#pragma once

#include <optional>
#include <string>

namespace parlor::tui {

// "10 s" or "none".
std::string clock_text(double turn_seconds);
// "5 life, 10 s a turn, fast animation", without what the server has not told.
std::string terms_text(const std::string& rules, std::optional<double> turn_seconds,
                       std::optional<double> pace);

}  // namespace parlor::tui
