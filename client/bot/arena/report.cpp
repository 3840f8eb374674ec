#include "client/bot/arena/report.hpp"

#include <algorithm>
#include <format>

#include "client/bot/arena/standings_text.hpp"
#include "protocol/json/writer.hpp"

namespace parlor::arena {
namespace {

struct WinDrawLoss {
  int games = 0;
  Proportion won;
  Proportion drawn;
  Proportion lost;

  static WinDrawLoss of(const Outcomes& tally) {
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

struct StandingRow : Standing {
  static void fields(auto& f, auto& m) {
    f("rank", m.score.rank);
    f("name", m.name);
    f("points", m.score.points);
    f("games", m.score.played);
    f("rating", m.rating);
    f("uncertainty", m.uncertainty);
    f("close_to_next", m.close_to_next);
  }
};

struct FailureRow {
  std::string bot;
  std::string kind;
  FailureTally first;

  static void fields(auto& f, auto& m) {
    f("bot", m.bot);
    f("kind", m.kind);
    f("count", m.first.count);
    f("game", m.first.game);
    f("turn", m.first.turn);
    f("cause", m.first.cause);
    f("replay", m.first.replay);
  }
};

struct ArenaReport {
  AnyGame game;
  std::uint64_t seed = 0;
  int players = 0;
  std::optional<std::string> verdict{};
  std::vector<StandingRow> standings{};
  std::vector<PairRow> pairs{};
  std::vector<BotRow> bots{};
  std::vector<FailureRow> failures{};

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    f("seed", m.seed);
    f("players", m.players);
    f.optional("verdict", m.verdict);
    f("standings", m.standings);
    f("pairs", m.pairs);
    f("bots", m.bots);
    f("failures", m.failures);
  }
};

PairRow pair_row(const ArenaPlan& plan, std::pair<int, int> pair, const HeadToHead& tally) {
  PairRow row{plan.entrants[pair.first].name, plan.entrants[pair.second].name,
              WinDrawLoss::of(tally),
              rounded(static_cast<double>(tally.turns) / std::max(1, tally.played()), 1)};
  for (const auto& [how, count] : tally.endings) row.endings.push_back({how, count});
  return row;
}

BotRow bot_row(const std::string& name, const Tally::Account& account) {
  BotRow row{name, WinDrawLoss::of(account.outcomes)};
  if (!account.times.empty()) {
    row.median_move_ms = rounded(account.times.median_ms(), 3);
    row.worst_move_ms = rounded(account.times.worst_ms(), 3);
  }
  return row;
}

ArenaReport make_report(const ArenaPlan& plan, const Tally& tally) {
  constexpr std::array verdicts{"unclear", "better", "worse", "same"};
  ArenaReport report{plan.game(), plan.seed, plan.players};
  if (plan.compare) report.verdict = verdicts[static_cast<std::size_t>(tally.verdict())];
  for (const Standing& row : tally.standings()) report.standings.push_back({row});
  for (const auto& [pair, games] : tally.pairs()) {
    report.pairs.push_back(pair_row(plan, pair, games));
  }
  for (int entrant = 0; entrant < std::ssize(plan.entrants); ++entrant) {
    const std::string& name = plan.entrants[entrant].name;
    report.bots.push_back(bot_row(name, tally.account(entrant)));
    for (const auto& [kind, first] : tally.account(entrant).failures) {
      report.failures.push_back({name, kind, first});
    }
  }
  return report;
}

Cells with_score(Cells cells, const WinDrawLoss& score) {
  const int decimals = score.games > 1000 ? 2 : 1;
  for (const Proportion& share : {score.won, score.drawn, score.lost}) {
    cells.push_back(
        std::format("{0} ({1:.{3}f}-{2:.{3}f}%)", share.count, share.low, share.high, decimals));
  }
  return cells;
}

}  // namespace

std::string report_pairs(const ArenaPlan& plan, const Tally& tally) {
  const ArenaReport report = make_report(plan, tally);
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
  return std::format("Brackets hold 95% confidence intervals.\n\n{}\n{}\n{}",
                     in_columns(pairs, "<<<<<<"), in_columns(endings, "<<<"),
                     in_columns(bots, "<<<<<"));
}

std::string report_as_json(const ArenaPlan& plan, const Tally& tally) {
  return json::to_text(make_report(plan, tally)) + '\n';
}

}  // namespace parlor::arena
