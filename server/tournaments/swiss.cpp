#include "server/tournaments/swiss.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>

namespace parlor::server {
namespace {

// Fills the tables from the top of the standings, and goes back on a choice that would leave
// somebody with a repeat.
class TableFiller {
 public:
  TableFiller(const Scoreboard& scores, std::vector<int> order, int tables)
      : order_(std::move(order)), seated_(order_.size()) {
    note_meetings(scores);
    const int count = static_cast<int>(order_.size());
    for (int table = 0; table < tables; ++table) {
      const int size = count / tables + int{table < count % tables};
      table_starts_.insert(table_starts_.end(), size, static_cast<int>(table_starts_.size()));
    }
  }

  std::vector<std::vector<int>> tables() {
    if (!fill_without_repeats()) fill_with_fewest();
    std::vector<std::vector<int>> made;
    for (int seat = 0; seat < std::ssize(chosen_); ++seat) {
      if (table_starts_[seat] == seat) made.emplace_back();
      made.back().push_back(order_[chosen_[seat]]);
    }
    return made;
  }

 private:
  // The search asks for these millions of times, which is too often to go to the scoreboard.
  void note_meetings(const Scoreboard& scores) {
    std::vector<int> place_of(scores.size(), -1);
    for (int place = 0; place < std::ssize(order_); ++place) place_of[order_[place]] = place;
    for (const int entrant : order_) {
      auto& row = meetings_.emplace_back(order_.size());
      scores.for_each_opponent(entrant, [&](int opponent, int meetings) {
        if (place_of[opponent] >= 0) row[place_of[opponent]] = static_cast<std::uint8_t>(meetings);
      });
    }
  }

  // With those who are at the table that is being filled.
  int repeats(int candidate) const {
    int count = 0;
    for (std::size_t seat = table_starts_[chosen_.size()]; seat < chosen_.size(); ++seat) {
      count += meetings_[chosen_[seat]][candidate];
    }
    return count;
  }
  bool opens_table() const { return table_starts_[chosen_.size()] == std::ssize(chosen_); }
  void seat(int candidate) {
    seated_[candidate] = true;
    chosen_.push_back(candidate);
  }

  bool fill_without_repeats() {
    int from = 0;
    for (int steps_left = 100'000; chosen_.size() < order_.size();) {
      int next = from;
      while (next < std::ssize(order_) && (seated_[next] || repeats(next) > 0))
        ++next, --steps_left;
      if (next < std::ssize(order_)) {
        seat(next);
        from = chosen_.size() < order_.size() && !opens_table() ? next + 1 : first_unseated();
        continue;
      }
      // A table's first seat is the best who is left, and no choice.
      do {
        if (chosen_.empty() || steps_left < 0) return false;
        from = chosen_.back() + 1;
        seated_[chosen_.back()] = false;
        chosen_.pop_back();
        --steps_left;
      } while (opens_table());
    }
    return true;
  }

  void fill_with_fewest() {
    chosen_.clear();
    seated_.assign(order_.size(), false);
    while (chosen_.size() < order_.size()) {
      int best = first_unseated();
      int fewest = repeats(best);
      for (int next = best + 1; next < std::ssize(order_) && fewest > 0; ++next) {
        if (seated_[next] || repeats(next) >= fewest) continue;
        best = next;
        fewest = repeats(next);
      }
      seat(best);
    }
  }

  int first_unseated() const {
    return static_cast<int>(std::ranges::find(seated_, false) - seated_.begin());
  }

  std::vector<int> order_;         // Entrants, best first.
  std::vector<bool> seated_;       // By place in that order,
  std::vector<int> chosen_;        // as are these, seat by seat over all tables.
  std::vector<int> table_starts_;  // For each of those seats, the first of its table.
  // Between two places in the order. A Swiss has at most 50 rounds.
  std::vector<std::vector<std::uint8_t>> meetings_;
};

}  // namespace

SwissRound pair_swiss(const Scoreboard& scores, const std::vector<bool>& takes_part,
                      int table_size) {
  std::vector<Score> field = scores.ranked();
  std::erase_if(field, [&](const Score& score) { return !takes_part[score.entrant]; });
  SwissRound round;
  if (field.size() == 1 || (table_size == 2 && field.size() % 2 == 1)) {
    // Not to somebody who has missed games already.
    const auto idleness = [](const Score& score) { return std::pair(score.byes, -score.played); };
    round.bye = std::ranges::min(field | std::views::reverse, {}, idleness).entrant;
    std::erase_if(field, [&](const Score& score) { return score.entrant == round.bye; });
  }
  const int tables = (static_cast<int>(field.size()) + table_size - 1) / table_size;
  auto order = field | std::views::transform(&Score::entrant) | std::ranges::to<std::vector>();
  round.tables = TableFiller(scores, std::move(order), tables).tables();
  for (auto& table : round.tables) {
    std::ranges::stable_sort(table, {}, [&](int entrant) { return scores.first_seats(entrant); });
  }
  return round;
}

}  // namespace parlor::server
