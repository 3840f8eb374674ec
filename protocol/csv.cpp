#include "protocol/csv.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <locale>
#include <sstream>
#include <utility>

#include <csv.h>

#include "platform/files.hpp"
#include "protocol/codes.hpp"
#include "protocol/text.hpp"

namespace parlor::csv {
namespace {

constexpr std::size_t max_columns = 256;

class Parser {
 public:
  explicit Parser(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&parser_); }

  // Stops when `visit` returns false. libcsv gets a line at a time, so that rows know theirs and
  // so that nothing throws through it.
  void parse(std::string_view text, const std::function<bool(const Row&)>& visit) {
    for (int line = 1; !text.empty(); ++line) {
      const auto end = std::min(text.find_first_of("\r\n"), text.size());
      if (row_.line == 0 && text.substr(0, end).find_first_not_of(" \t") != std::string::npos) {
        row_.line = line;
      }
      csv_parse(&parser_, text.data(), end, &end_cell, &end_row, this);
      csv_parse(&parser_, "\n", 1, &end_cell, &end_row, this);
      text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
      if (!std::exchange(row_ended_, false)) continue;
      if (row_.cells.size() > max_columns) row_.fail("there are more than 256 columns.");
      if (!row_.cells.empty() && !visit(row_)) return;
      row_.line = 0;
      row_.cells.clear();
    }
    if (row_.line != 0) row_.fail("a quotation mark is never closed.");
  }

 private:
  static void end_cell(void* bytes, std::size_t size, void* self) {
    auto& parser = *static_cast<Parser*>(self);
    const auto cell = trimmed(std::string_view(static_cast<const char*>(bytes), size));
    const std::size_t column = std::min(parser.column_++, max_columns);
    if (cell.empty()) return;
    parser.row_.cells.resize(column);
    parser.row_.cells.emplace_back(cell);
  }

  static void end_row(int /*terminator*/, void* self) {
    static_cast<Parser*>(self)->row_ended_ = true;
    static_cast<Parser*>(self)->column_ = 0;
  }

  csv_parser parser_{};
  Row row_;
  std::size_t column_ = 0;
  bool row_ended_ = false;
};

bool needs_guard(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of('\''), name.size()));
  if (name.empty()) return false;
  if (name.find_first_of("=+-@") == 0) return true;
  const bool numeric = name.find_first_of("0123456789.($") == 0 &&
                       name.find_first_not_of("0123456789.,:/-+%()$ eE") == std::string::npos;
  return numeric || is_total_label(name) || ascii_lower(name) == "true" ||
         ascii_lower(name) == "false";
}

std::string shown(const std::string& cell) {
  return cell.empty() ? "empty" : '"' + printable(cell.substr(0, 40)) + '"';
}

}  // namespace

const std::string& Row::cell(std::optional<std::size_t> column) const {
  static const std::string nothing;
  return column && *column < cells.size() ? cells[*column] : nothing;
}

std::optional<std::size_t> Row::column(std::initializer_list<std::string_view> titles) const {
  for (const auto title : titles) {
    const auto found = std::ranges::find(cells, title, keyword);
    if (found != cells.end()) return found - cells.begin();
  }
  return std::nullopt;
}

int Row::whole_number(std::optional<std::size_t> column, const std::string& what,
                      Range range) const {
  const std::string& text = cell(column);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  // 3.00 is three, but 3.000 might be three thousand.
  const std::string_view rest(end, text.data() + text.size());
  const bool whole = rest.empty() || rest == ".0" || rest == ",0" || rest == ".00" || rest == ",00";
  if (error != std::errc() || !whole || !range.contains(value)) {
    fail(std::format("{} must be a whole number from {} to {} in plain digits, but is {}.", what,
                     range.min, range.max, shown(text)));
  }
  return value;
}

double Row::number(std::optional<std::size_t> column, const std::string& what, Range range) const {
  std::string text = cell(column);
  std::ranges::replace(text, ',', '.');
  std::istringstream input(text);
  input.imbue(std::locale::classic());
  double value = 0;
  if (!(input >> value) || !input.eof() || value < range.min || value > range.max) {
    fail(std::format("{} must be a number from {} to {}, but is {}.", what, range.min, range.max,
                     shown(cell(column))));
  }
  return value;
}

std::string Row::name(std::optional<std::size_t> column) const {
  std::string text = cell(column);
  if (printable(text) != text) text = single_spaced(text);  // A cell may hold tabs and line breaks.
  try {
    return checked_name(text.starts_with('\'') && needs_guard(text) ? text.substr(1) : text);
  } catch (const Refusal& refusal) {
    fail(refusal.what());
  }
}

void Row::fail(const std::string& reason) const {
  throw Refusal(code::bad_file, std::format("Line {}: {}", line, reason));
}

bool read(std::string_view text, const std::function<bool(const Row&)>& recognise,
          const std::function<void(const Row&)>& visit) {
  constexpr int rows_to_try = 50;
  require_utf8(text);
  text = platform::without_byte_order_mark(text);

  std::optional<char> best;
  int best_line = std::numeric_limits<int>::max();
  std::optional<Refusal> fault;
  for (const char separator : {',', ';', '\t'}) {
    int tried = 0;
    try {
      Parser(separator).parse(text, [&](const Row& row) {
        if (row.line >= best_line || ++tried > rows_to_try) return false;
        if (!recognise(row)) return true;
        best = separator;
        best_line = row.line;
        return false;
      });
    } catch (const Refusal& refusal) {
      if (!fault) fault = refusal;  // The wrong separator can make good quoting look broken.
    }
  }
  if (!best && fault) throw Refusal(*fault);
  if (!best) return false;
  Parser(*best).parse(text, [&](const Row& row) {
    visit(row);
    return true;
  });
  return true;
}

void append_row(std::string& out, const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) out += ',';
    // A spreadsheet may split at any of the separators.
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) {
      out += cell;
      continue;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    out += quoted;
  }
  out += '\n';
}

std::string guard(const std::string& name) { return needs_guard(name) ? '\'' + name : name; }

bool is_total_label(std::string_view cell) {
  const std::string word = ascii_lower(cell);
  return word == "total" || word == "totals" || word == "sum";
}

std::string keyword(std::string_view text) {
  std::string word = ascii_lower(text);
  std::erase_if(word, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return word;
}

}  // namespace parlor::csv
