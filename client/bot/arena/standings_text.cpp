#include "client/bot/arena/standings_text.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "client/bot/arena/entries.hpp"
#include "protocol/text.hpp"

namespace parlor::arena {
namespace {

constexpr std::size_t line_width = 79;
constexpr std::size_t widest_column = 26;

// In a terminal's cells, which std::format knows how to count.
std::size_t width_of(std::string_view text) {
  const std::size_t room = 2 * text.size() + 1;
  return room - (std::formatted_size("{:{}}", text, room) - text.size());
}

// Adds a line, or several if it does not fit.
void add_broken(std::string& text, std::string_view indent, std::string_view line) {
  const std::size_t room = line_width - indent.size();
  while (width_of(line) > room) {
    const std::size_t fits = std::max<std::size_t>(1, std::formatted_size("{:.{}}", line, room));
    const std::size_t space = line.rfind(' ', fits);
    const bool at_space = space != std::string_view::npos && space > fits / 2;
    text += std::format("{}{}\n", indent, line.substr(0, at_space ? space : fits));
    line.remove_prefix(at_space ? space + 1 : fits);
  }
  text += std::format("{}{}\n", indent, line);
}

// Whether a line only points into the one above it, as in a traceback.
bool is_pointer_line(std::string_view line) {
  return line.contains('^') && line.find_first_not_of(" ^~") == std::string_view::npos;
}

// Breaks both at the same columns, so that each ^ stays under its code.
void add_pointed(std::string& text, std::string_view indent, std::string_view code,
                 std::string_view pointer) {
  const std::size_t room = line_width - indent.size();
  while (!code.empty()) {
    const std::size_t fits = std::max<std::size_t>(1, std::formatted_size("{:.{}}", code, room));
    const std::string_view part = code.substr(0, fits);
    const std::string_view under = pointer.substr(0, fits < code.size() ? width_of(part) : room);
    text += std::format("{}{}\n", indent, part);
    if (!trimmed(under).empty()) text += std::format("{}{}\n", indent, under);
    code.remove_prefix(part.size());
    pointer.remove_prefix(under.size());
  }
}

std::string counted_games(std::int64_t count) {
  return std::format("{} game{}", count, count == 1 ? "" : "s");
}

}  // namespace

std::string in_columns(const std::vector<Cells>& rows, std::string_view align) {
  std::vector<std::size_t> widths(align.size(), 1);
  for (const Cells& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = width_of(row[column]);
      if (width <= widest_column) widths[column] = std::max(widths[column], width);
    }
  }
  std::string text;
  for (const Cells& row : rows) {
    std::string line;
    std::size_t edge = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (width_of(line) > edge) {
        add_broken(text, "", std::exchange(line, std::string(edge, ' ')));
      }
      if (column > 0) line += "  ";
      line += align[column] == '<' ? std::format("{:<{}}", row[column], widths[column])
                                   : std::format("{:>{}}", row[column], widths[column]);
      edge += widths[column] + (column > 0 ? 2 : 0);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string wrapped(std::string_view text, std::string_view indent) {
  std::string lines;
  std::vector<std::string> given;
  for (const auto line : std::views::split(text, '\n')) {
    given.push_back(printable(std::string_view(line)));
  }
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (index + 1 < given.size() && !given[index].empty() && is_pointer_line(given[index + 1])) {
      add_pointed(lines, indent, given[index], given[index + 1]);
      ++index;
    } else {
      add_broken(lines, indent, given[index]);
    }
  }
  return lines;
}

std::string summary_of(const ArenaPlan& plan, const Tally& tally, std::int64_t all) {
  const bool stopped = tally.games() < all && !plan.compare;
  return std::format("{}{}, {}{}, seed {}", title_of(plan.game()),
                     plan.players > 2 ? std::format(" for {}", plan.players) : "",
                     stopped ? std::format("stopped after {} of ", tally.games()) : "",
                     counted_games(stopped ? all : tally.games()), plan.seed);
}

std::string failure_heading(const std::string& kind, const FailureTally& failures) {
  if (failures.game == 0) return std::format("cannot play, and is left out ({})", kind);
  return std::format(
      "forfeited {} ({}), as in game {} {}", counted_games(failures.count), kind, failures.game,
      failures.turn > 0 ? std::format("on turn {}", failures.turn) : "before its first turn");
}

std::string verdict_sentence(const ArenaPlan& plan, const Tally& tally) {
  const std::string& one = plan.entrants[0].name;
  const std::string& other = plan.entrants[1].name;
  const auto found = tally.pairs().find({0, 1});
  if (found == tally.pairs().end()) return std::format("{} and {} did not meet.", one, other);
  const HeadToHead& pair = found->second;
  const std::string score =
      std::format("{} won {}, drew {} and lost {}", one, pair.won, pair.drawn, pair.lost);
  const Verdict verdict = tally.verdict();
  if (verdict == Verdict::unclear) {
    return std::format("After {} it is not clear whether {} is better than {}: {}.",
                       counted_games(pair.played()), one, other, score);
  }
  if (verdict == Verdict::same) {
    return std::format("There is no real difference between {} and {}, with 95% confidence: {}.",
                       one, other, score);
  }
  return std::format("{} is {} than {}, with 95% confidence: {}.", one,
                     verdict == Verdict::better ? "better" : "worse", other, score);
}

std::string standings_text(const Tally& tally) {
  std::vector<Cells> rows{{"Rank", "Name", "Points", "", "Rating", "Won", "Drawn", "Lost"}};
  const std::vector<Standing> standings = tally.standings();
  if (std::ranges::any_of(standings, &Standing::failed)) rows[0].emplace_back("Failed");
  std::string ties;
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const Standing& row = standings[index];
    if (row.score.played == 0) {
      rows.push_back({"-", row.name, "-", "", "did not play"});
      continue;
    }
    rows.push_back({std::to_string(row.score.rank), row.name,
                    std::format("{:.1f}", row.score.points), row.close_to_next ? "~" : "",
                    std::format("{} ± {:3}", row.rating, row.uncertainty),
                    std::to_string(row.outcomes.won), std::to_string(row.outcomes.drawn),
                    std::to_string(row.outcomes.lost)});
    if (row.failed > 0) rows.back().push_back(std::to_string(row.failed));
    if (!row.close_to_next) continue;
    const Standing& next = standings[index + 1];
    if (next.score.rank == row.score.rank) continue;
    if (const auto reason = tie_reason(row.score, next.score, next.name); !reason.empty()) {
      ties += wrapped(std::format("{} is {}.", row.name, reason));
    }
  }
  std::string text = in_columns(rows, "><><>>>>>");
  if (std::ranges::any_of(standings, &Standing::close_to_next)) {
    text += "\n~ Cannot be told apart from the next one down: the gap could be chance.\n";
  }
  return text + ties;
}

std::string failures_text(const ArenaPlan& plan, const Tally& tally, bool left_out) {
  std::string text;
  for (int entrant = 0; entrant < std::ssize(plan.entrants); ++entrant) {
    for (const auto& [kind, first] : tally.account(entrant).failures) {
      if ((first.game == 0) != left_out) continue;
      if (!text.empty()) text += '\n';
      text +=
          wrapped(std::format("{} {}:", plan.entrants[entrant].name, failure_heading(kind, first)));
      text += wrapped(first.cause, "    ");
      if (first.replay.empty()) continue;
      // Never broken, so that it can be pasted.
      text += std::format("  parlor --replay {}\n", printable(as_shell_word(first.replay)));
    }
  }
  return text;
}

}  // namespace parlor::arena
