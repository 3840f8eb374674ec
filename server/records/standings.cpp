#include "server/records/standings.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <unordered_map>
#include <unordered_set>

#include "platform/files.hpp"
#include "protocol/codes.hpp"
#include "protocol/csv.hpp"
#include "protocol/text.hpp"
#include "server/records/results.hpp"

namespace parlor::server {
namespace {

double win_percent(Tally tally) {
  return tally.played == 0 ? 0 : std::round(1000.0 * tally.won / tally.played) / 10;
}

bool looks_like_player(const csv::Row& row) {
  const auto numeric = [&](std::size_t column) {
    const std::string& cell = row.cell(column);
    return !cell.empty() && cell.find_first_not_of("0123456789.,-") == std::string::npos;
  };
  return numeric(1) && numeric(2);
}

constexpr const char* as_of_title = "as_of";
constexpr const char* expected_columns =
    "expected the header name,won,played or a name and two numbers.";

}  // namespace

Tally Tally::operator+(Tally other) const {
  const int most = json::a_count.value.max;
  return {std::min(won + other.won, most), std::min(played + other.played, most)};
}

struct StandingsColumns {
  std::optional<std::size_t> name = 0;
  std::optional<std::size_t> won = 1;
  std::optional<std::size_t> played = 2;
  std::optional<std::size_t> percent = 3;

  static std::optional<StandingsColumns> from_header(const csv::Row& row) {
    const StandingsColumns found{row.column({"name", "player"}),
                                 row.column({"won", "wins", "gameswon"}),
                                 row.column({"played", "games", "gamesplayed"}),
                                 row.column({"winpercent", "winpercentage", "percent", "win"})};
    if (!found.name || !found.won || !found.played) return std::nullopt;
    return found;
  }

  bool uses(std::size_t column) const {
    return column == name || column == won || column == played || column == percent;
  }
};

class Standings::Reader {
 public:
  explicit Reader(Standings& standings) : standings_(standings) {}

  void take(const csv::Row& row) {
    if (!columns_) {
      if (take_header(row)) return;
      if (!looks_like_player(row)) {
        if (row.cells.size() > 1 && !doubtful_) doubtful_ = row;
        return;
      }
      // With no header to end the titles, such a row may be a player with a typing mistake.
      if (doubtful_) doubtful_->fail(expected_columns);
      columns_.emplace();
    }
    take_player(row);
  }

 private:
  bool take_header(const csv::Row& row) {
    columns_ = StandingsColumns::from_header(row);
    if (!columns_) return false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (columns_->uses(column)) continue;
      if (csv::Row{row.line, {row.cells[column]}}.column({"name", "won", "played"})) {
        row.fail("there are two columns called " + csv::keyword(row.cells[column]) + ".");
      }
      if (csv::keyword(row.cells[column]) == csv::keyword(as_of_title)) {
        as_of_titles_[column] = row.cells[column];
      } else if (!row.cells[column].empty()) {
        note_title(column) = row.cells[column];
      }
    }
    return true;
  }

  void take_player(const csv::Row& row) {
    const Range count = json::a_count.value;
    const std::string name = row.name(columns_->name);
    const Tally tally{row.whole_number(columns_->won, "won", count),
                      row.whole_number(columns_->played, "played", count)};
    if (tally.won > tally.played) row.fail(name + " has won more games than they have played.");

    if (csv::is_total_label(row.cell(columns_->name)) && tally == sum_) return;
    sum_ = sum_ + tally;

    Entry& entry = standings_.entry_for(name);
    entry.tally = entry.tally + tally;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (columns_->uses(column) || row.cells[column].empty()) continue;
      if (take_stamp(column, row.cells[column])) continue;
      const std::size_t place = note_place(column);
      entry.notes.resize(std::max(entry.notes.size(), place + 1));
      entry.notes[place] += (entry.notes[place].empty() ? "" : " ") + row.cells[column];
    }
  }

  // A stamp is known by its looks too, since the host may delete the header or rename the column.
  bool take_stamp(std::size_t column, const std::string& cell) {
    const auto title = as_of_titles_.find(column);
    const bool titled = title != as_of_titles_.end();
    if (looks_like_stamp(cell) || (titled && ascii_lower(title->second) == as_of_title)) {
      if (stamps_seen_.insert(cell).second) standings_.stamps_.push_back(cell);
      return true;
    }
    if (titled) note_title(column) = title->second;  // The host's own, such as dates under "As of".
    return false;
  }

  std::size_t note_place(std::size_t column) {
    const auto [place, added] = note_places_.try_emplace(column, note_places_.size());
    if (added) standings_.note_titles_.emplace_back();
    return place->second;
  }
  std::string& note_title(std::size_t column) {
    const std::size_t place = note_place(column);
    return standings_.note_titles_[place];
  }

  Standings& standings_;
  std::optional<StandingsColumns> columns_;
  std::optional<csv::Row> doubtful_;
  Tally sum_;
  std::unordered_map<std::size_t, std::size_t> note_places_;
  std::unordered_map<std::size_t, std::string> as_of_titles_;
  std::unordered_set<std::string> stamps_seen_;
};

Standings Standings::from_csv(std::string_view text) {
  Standings standings;
  standings.had_byte_order_mark_ = text.starts_with(platform::byte_order_mark);
  Reader reader(standings);
  const auto starts = [](const csv::Row& row) {
    return StandingsColumns::from_header(row) || looks_like_player(row);
  };
  if (!csv::read(text, starts, [&](const csv::Row& row) { reader.take(row); })) {
    // Only a file with no rows at all is an empty leaderboard.
    csv::read(
        text, [](const csv::Row&) { return true; },
        [](const csv::Row& row) { row.fail(expected_columns); });
  }
  return standings;
}

std::string Standings::to_csv(const std::string& as_of) const {
  std::string text;
  std::vector<std::string> cells{"name", "won", "played", "win_percent"};
  cells.insert(cells.end(), note_titles_.begin(), note_titles_.end());
  const std::size_t columns = cells.size();
  cells.emplace_back(as_of_title);
  csv::append_row(text, cells);
  for (const Entry* entry : ranked(entries_.size())) {
    cells = {csv::guard(entry->name), std::to_string(entry->tally.won),
             std::to_string(entry->tally.played), std::format("{:.1f}", win_percent(entry->tally))};
    cells.insert(cells.end(), entry->notes.begin(), entry->notes.end());
    cells.resize(columns);
    cells.push_back(as_of);
    csv::append_row(text, cells);
  }
  return platform::marked_as_utf8(std::move(text), had_byte_order_mark_);
}

std::optional<Tally> Standings::find(const std::string& name) const {
  const auto found = index_.find(name_key(name));
  if (found == index_.end()) return std::nullopt;
  return entries_[found->second].tally;
}

void Standings::add(const std::string& name, Tally tally) {
  Entry& entry = entry_for(name);
  entry.tally = entry.tally + tally;
}

bool Standings::rename(const std::string& from, const std::string& to) {
  const auto found = index_.find(name_key(from));
  if (found == index_.end()) return false;
  const std::size_t place = found->second;
  const Entry old = std::exchange(entries_[place], entries_.back());
  index_[entries_[place].key] = place;
  index_.erase(old.key);
  entries_.pop_back();

  Entry& entry = entry_for(to);
  entry.tally = entry.tally + old.tally;
  if (entry.notes.empty()) entry.notes = old.notes;
  return true;
}

Standings::Entry& Standings::entry_for(const std::string& name) {
  const auto [place, added] = index_.try_emplace(name_key(name), entries_.size());
  if (added) entries_.push_back({name, place->first, {}, {}});
  return entries_[place->second];
}

bool Standings::ranks_above(const Entry* a, const Entry* b) {
  if ((a->tally.played == 0) != (b->tally.played == 0)) return b->tally.played == 0;
  // The fractions exactly, not the rounded percentages.
  const auto a_share = std::int64_t{a->tally.won} * b->tally.played;
  const auto b_share = std::int64_t{b->tally.won} * a->tally.played;
  return std::tie(b_share, b->tally.won, a->key) < std::tie(a_share, a->tally.won, b->key);
}

std::vector<const Standings::Entry*> Standings::ranked(std::size_t count) const {
  std::vector<const Entry*> order;
  order.reserve(entries_.size());
  for (const Entry& entry : entries_) order.push_back(&entry);
  const auto above = [](const Entry* a, const Entry* b) { return ranks_above(a, b); };
  if (count >= order.size()) {
    std::ranges::sort(order, above);
  } else {
    std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(count), above);
    order.resize(count);
  }
  return order;
}

reply::Leaderboard Standings::page(const request::Page& page, const std::string& asker) const {
  const auto standing = [](const Entry& entry, std::ptrdiff_t above) {
    return reply::Standing{static_cast<int>(above + 1), entry.name, entry.tally.won,
                           entry.tally.played, win_percent(entry.tally)};
  };
  reply::Leaderboard board;
  board.offset = page.offset;
  board.total = static_cast<int>(
      std::ranges::count_if(entries_, [](const Entry& entry) { return entry.tally.played > 0; }));
  const auto order = ranked(std::min(page.offset + page.count, board.total));
  for (int place = page.offset; place < std::ssize(order); ++place) {
    board.rows.push_back(standing(*order[place], place));
  }
  if (find(asker).value_or(Tally{}).played > 0) {
    const Entry& own = entries_[index_.at(name_key(asker))];
    board.you = standing(own, std::ranges::count_if(entries_, [&](const Entry& other) {
                           return ranks_above(&other, &own);
                         }));
  }
  return board;
}

}  // namespace parlor::server
