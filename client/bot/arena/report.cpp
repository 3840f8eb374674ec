#include "client/bot/arena/report.hpp"

#include <algorithm>
#include <format>

#include "protocol/json/writer.hpp"

namespace parlor::arena {
namespace {

struct WinDrawLoss {
  int games = 0;
  Proportion won;
  Proportion drawn;
  Proportion lost;

  static WinDrawLoss of(const HeadToHead& tally) {
    const int games = tally.played();
    return {games, Proportion::of(tally.won, games), Proportion::of(tally.drawn, games),
            Proportion::of(tally.lost, games)};
  }

  static void fields(auto& f, auto& m) {
    f("games", m.games);
    f("won", m.won);
    f("drawn", m.drawn);
    f("lost", m.lost);
  }
};

struct EndingCount {
  std::string how;
  int count = 0;

  static void fields(auto& f, auto& m) {
    f("how", m.how);
    f("count", m.count);
  }
};

struct PairRow {
  std::string bot;
  std::string against;
  WinDrawLoss score;
  double mean_turns = 0;
  std::vector<EndingCount> endings{};

  static void fields(auto& f, auto& m) {
    f("bot", m.bot);
    f("against", m.against);
    json::flatten(f, m.score);
    f("mean_turns", m.mean_turns);
    f("endings", m.endings);
  }
};

struct BotRow {
  std::string bot;
  WinDrawLoss score;
  std::optional<double> median_move_ms{};
  std::optional<double> worst_move_ms{};

  static void fields(auto& f, auto& m) {
    f("bot", m.bot);
    json::flatten(f, m.score);
    f("median_move_ms", m.median_move_ms);
    f("worst_move_ms", m.worst_move_ms);
  }
};

struct ArenaReport {
  AnyGame game;
  std::uint64_t seed = 0;
  std::vector<PairRow> pairs{};
  std::vector<BotRow> bots{};

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    f("seed", m.seed);
    f("pairs", m.pairs);
    f("bots", m.bots);
  }
};

PairRow pair_row(const ArenaPlan& plan, const HeadToHead& tally) {
  PairRow row{plan.entrants[tally.pair[0]].name, plan.entrants[tally.pair[1]].name,
              WinDrawLoss::of(tally),
              rounded(static_cast<double>(tally.turns) / std::max(1, tally.played()), 1)};
  for (const auto& [how, count] : tally.endings) row.endings.push_back({how, count});
  return row;
}

BotRow bot_row(const ArenaPlan& plan, const ArenaResults& results, std::size_t entrant) {
  HeadToHead total;
  for (const HeadToHead& tally : results.tallies) {
    const bool first = tally.pair[0] == entrant;
    if (!first && tally.pair[1] != entrant) continue;
    total.won += first ? tally.won : tally.lost;
    total.drawn += tally.drawn;
    total.lost += first ? tally.lost : tally.won;
  }
  BotRow row{plan.entrants[entrant].name, WinDrawLoss::of(total)};
  if (const MoveTimes& times = results.times[entrant]; !times.empty()) {
    row.median_move_ms = rounded(times.median_ms(), 3);
    row.worst_move_ms = rounded(times.worst_ms(), 3);
  }
  return row;
}

ArenaReport make_report(const ArenaPlan& plan, const ArenaResults& results) {
  ArenaReport report{all_games[plan.setup.index()], plan.seed};
  for (const HeadToHead& tally : results.tallies) report.pairs.push_back(pair_row(plan, tally));
  for (std::size_t entrant = 0; entrant < plan.entrants.size(); ++entrant) {
    report.bots.push_back(bot_row(plan, results, entrant));
  }
  return report;
}

using Cells = std::vector<std::string>;

Cells with_score(Cells cells, const WinDrawLoss& score) {
  const int decimals = score.games > 1000 ? 2 : 1;
  for (const Proportion& share : {score.won, score.drawn, score.lost}) {
    cells.push_back(
        std::format("{0} ({1:.{3}f}-{2:.{3}f}%)", share.count, share.low, share.high, decimals));
  }
  return cells;
}

std::string in_columns(const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text;
  for (const Cells& row : rows) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      text += std::format("{:{}}  ", row[column], widths[column]);
    }
    text += row.back() + '\n';
  }
  return text;
}

}  // namespace

std::string report_as_table(const ArenaPlan& plan, const ArenaResults& results) {
  const ArenaReport report = make_report(plan, results);
  std::vector<Cells> pairs{{"Bot", "Against", "Won", "Drawn", "Lost", "Turns"}};
  std::vector<Cells> endings{{"Bot", "Against", "Endings"}};
  for (const PairRow& row : report.pairs) {
    pairs.push_back(with_score({row.bot, row.against}, row.score));
    pairs.back().push_back(std::format("{:.1f}", row.mean_turns));
    std::string list;
    for (const auto& [how, count] : row.endings) {
      list += std::format("{}{} {}", list.empty() ? "" : ", ", how, count);
    }
    endings.push_back({row.bot, row.against, list});
  }
  std::vector<Cells> bots{{"Bot", "Won", "Drawn", "Lost", "Move ms: median, worst"}};
  for (const BotRow& row : report.bots) {
    bots.push_back(with_score({row.bot}, row.score));
    bots.back().push_back(
        row.median_move_ms ? std::format("{:.3f}, {:.3f}", *row.median_move_ms, *row.worst_move_ms)
                           : "-");
  }
  return std::format("{}, seed {}. Brackets hold 95% confidence intervals.\n\n{}\n{}\n{}",
                     title_of(report.game), report.seed, in_columns(pairs), in_columns(endings),
                     in_columns(bots));
}

std::string report_as_json(const ArenaPlan& plan, const ArenaResults& results) {
  return json::to_text(make_report(plan, results)) + '\n';
}

}  // namespace parlor::arena
