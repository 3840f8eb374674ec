// What somebody should know of a table before sitting down at it.
#pragma once

#include <optional>
#include <string>

#include "client/tui/widgets/form.hpp"

namespace parlor::tui {

// "10 s" or "none".
std::string clock_text(double turn_seconds);
// "5 life, 10 s a turn, fast animation", without what the server has not told.
std::string terms_text(const std::string& rules, std::optional<double> turn_seconds,
                       std::optional<double> pace);

// A form's question about the clock. `advice` is a sentence on having none.
Field turn_clock_field(std::string_view advice);
inline void fit_turn_clock(Field& field) { field.input_shown = field.chosen == 0; }
// 0 for none. Throws a FieldError.
int read_turn_seconds(const Field& field);

}  // namespace parlor::tui
