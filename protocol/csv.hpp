// CSV as people and spreadsheets save it. Faults throw a Refusal that names the line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/game.hpp"

namespace parlor::csv {

struct Row {
  int line = 0;
  std::vector<std::string> cells;  // Trimmed, and with no empty ones at the end.

  // Empty past the end, and for a column that the file lacks.
  const std::string& cell(std::optional<std::size_t> column) const;
  // As a header: the column with one of these titles, whatever its case and punctuation.
  std::optional<std::size_t> column(std::initializer_list<std::string_view> titles) const;

  int whole_number(std::optional<std::size_t> column, const std::string& what, Range range) const;
  double number(std::optional<std::size_t> column, const std::string& what, Range range) const;
  // A player's name, as it was before guard().
  std::string name(std::optional<std::size_t> column) const;

  [[noreturn]] void fail(const std::string& reason) const;
};

// Gives `visit` each row that is not empty. Cells are separated by a comma, a semicolon or a tab:
// whichever first yields a row that `recognise` knows. Returns false, unread, if none does.
bool read(std::string_view text, const std::function<bool(const Row&)>& recognise,
          const std::function<void(const Row&)>& visit);

void append_row(std::string& out, const std::vector<std::string>& cells);

// Puts an apostrophe before a name that a spreadsheet would take for a formula or a number, or
// that a reader would take for the label of a row of totals.
std::string guard(const std::string& name);

bool is_total_label(std::string_view cell);

// Only its letters and digits, in lower case.
std::string keyword(std::string_view text);

}  // namespace parlor::csv
