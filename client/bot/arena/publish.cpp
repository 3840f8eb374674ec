#include "client/bot/arena/publish.hpp"

#include <format>

#include "client/bot/arena/page.hpp"
#include "client/bot/arena/standings_text.hpp"
#include "protocol/csv.hpp"
#include "protocol/replay_file.hpp"

namespace parlor::arena {
namespace {

std::string standings_csv(const std::vector<Standing>& standings) {
  std::string text;
  csv::append_row(text, {"rank", "name", "points", "rating", "uncertainty", "games", "won", "drawn",
                         "lost", "failed", "close_to_next"});
  for (const Standing& row : standings) {
    const bool rated = row.score.played > 0;
    csv::append_row(text, {std::to_string(row.score.rank), csv::guard(row.name),
                           std::format("{}", rounded(row.score.points, 3)),
                           rated ? std::to_string(row.rating) : "",
                           rated ? std::to_string(row.uncertainty) : "",
                           std::to_string(row.score.played), std::to_string(row.outcomes.won),
                           std::to_string(row.outcomes.drawn), std::to_string(row.outcomes.lost),
                           std::to_string(row.failed), row.close_to_next ? "yes" : "no"});
  }
  return platform::marked_as_utf8(std::move(text));
}

std::string games_csv(const ArenaPlan& plan, const Contest& contest) {
  Cells titles{"game", "round"};
  for (int seat = 1; seat <= plan.players; ++seat) {
    for (const char* what : {"name", "place", "failure"}) {
      titles.push_back(std::format("{}_{}", what, seat));
    }
  }
  titles.insert(titles.end(), {"ending", "turns", "replay"});
  std::string text;
  csv::append_row(text, titles);
  for (const auto& [number, fixture, game] : contest.games()) {
    Cells cells{std::to_string(number + 1), std::to_string(game.round + 1)};
    for (Seat seat = 0; seat < plan.players; ++seat) {
      const auto failure = std::ranges::find(game.failures, seat, &Failure::seat);
      cells.insert(cells.end(), {csv::guard(game.players[seat]), std::to_string(game.places[seat]),
                                 failure == game.failures.end() ? "" : failure->kind});
    }
    const std::string file = platform::Path(game.replay).filename();
    cells.insert(cells.end(),
                 {game.ending, std::to_string(game.turns), file.empty() ? "" : "replays/" + file});
    csv::append_row(text, cells);
  }
  return platform::marked_as_utf8(std::move(text));
}

std::vector<reply::Frame> frames_in(const std::string& path) {
  std::vector<reply::Frame> frames;
  try {
    ReplayFile file(std::make_unique<std::ifstream>(path));
    for (int index = 0; index < file.header().frames; ++index) frames.push_back(file.frame(index));
  } catch (const Refusal&) {
    frames.clear();  // A damaged replay must not cost the class its page.
  }
  return frames;
}

std::string game_label(std::int64_t number, const GameResult& game) {
  if (game.failures.empty() || game.failures.back().kind != game.ending) {
    return std::format("Game {}: {} after {} turns", number + 1, game.ending, game.turns);
  }
  const Failure& failure = game.failures.back();
  return std::format("Game {}: {} forfeited after {} turns. {}", number + 1,
                     game.players[failure.seat], game.turns,
                     failure.cause.substr(0, failure.cause.find('\n')));
}

Competition competition_of(const ArenaPlan& plan, const Contest& contest,
                           const std::vector<Standing>& standings) {
  Competition page{std::format("{} competition", title_of(plan.game())),
                   summary_of(plan, contest.tally(), contest.size())};
  std::vector<int> row_of(standings.size());
  for (int index = 0; index < std::ssize(standings); ++index) {
    const Standing& row = standings[index];
    row_of[row.score.entrant] = index;
    std::string note = row.score.played == 0 ? "did not play" : "";
    if (row.close_to_next) note = "cannot be told apart from " + standings[index + 1].name;
    if (row.score.played > 0 && row.failed > 0) {
      note = std::format("failed in {} of {} games{}{}", row.failed, row.score.played,
                         note.empty() ? "" : "; ", note);
    }
    page.standings.push_back({row.score.rank, row.name, row.score.points, 0, 0, note});
    if (row.score.played == 0) continue;  // The page shows no rating that has no uncertainty.
    page.standings.back().rating = row.rating;
    page.standings.back().uncertainty = row.uncertainty;
  }
  for (const auto& [number, fixture, game] : contest.games()) {
    Competition::Match match{game_label(number, game), {}, game.places};
    for (const int entrant : fixture.seats) match.players.push_back(row_of[entrant]);
    if (!game.replay.empty()) match.frames = [path = game.replay] { return frames_in(path); };
    page.games.push_back(std::move(match));
  }
  const auto& games = contest.games();
  for (const Standing& row : standings) {
    for (const auto& [kind, first] : contest.tally().account(row.score.entrant).failures) {
      page.failures.push_back(
          {row_of[row.score.entrant], failure_heading(kind, first), first.cause});
      const auto game = std::ranges::find(games, first.game - 1, &Contest::Played::number);
      if (game != games.end()) page.failures.back().game = static_cast<int>(game - games.begin());
    }
  }
  return page;
}

}  // namespace

void publish(const ArenaPlan& plan, const Contest& contest, const platform::Path& folder) {
  const std::vector<Standing> standings = contest.tally().standings();
  platform::replace_file(folder / "standings.csv", standings_csv(standings));
  platform::replace_file(folder / "games.csv", games_csv(plan, contest));
  platform::replace_file(folder / "index.html", page_for(competition_of(plan, contest, standings)));
}

}  // namespace parlor::arena
