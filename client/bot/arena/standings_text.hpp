// The results for people to read, within 80 columns.
#pragma once

#include "client/bot/arena/tally.hpp"

namespace parlor::arena {

using Cells = std::vector<std::string>;
// `align` has < or > for each column. A cell that is too wide ends its line, so none is ever cut.
std::string in_columns(const std::vector<Cells>& rows, std::string_view align);
// With a newline, and `indent` before each line.
std::string wrapped(std::string_view text, std::string_view indent = "");

// With no full stop. `all` is how many games were planned.
std::string summary_of(const ArenaPlan& plan, const Tally& tally, std::int64_t all);
std::string failure_heading(const std::string& kind, const FailureTally& failures);
// One sentence, for a plan that compares.
std::string verdict_sentence(const ArenaPlan& plan, const Tally& tally);

std::string standings_text(const Tally& tally);
// Of the programs that were left out, or else of those that played. Empty if there are none.
std::string failures_text(const ArenaPlan& plan, const Tally& tally, bool left_out);

}  // namespace parlor::arena
