#include "server/tournaments/tournament_report.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "platform/files.hpp"
#include "protocol/captions.hpp"
#include "protocol/csv.hpp"
#include "protocol/wording/wording.hpp"
#include "server/tables/table.hpp"

namespace parlor::server {
namespace {

std::vector<std::string> names_at(const TournamentRecord& record, const Fixture& fixture,
                                  auto holds) {
  std::vector<std::string> names;
  for (Seat seat = 0; seat < std::ssize(fixture.entrants); ++seat) {
    if (holds(seat)) names.push_back(record.entrants[fixture.entrants[seat]].info.name);
  }
  return names;
}

std::string outcome_of(const TournamentRecord& record, const Fixture& fixture) {
  const auto absent = [&](Seat seat) { return fixture.absent.contains(seat); };
  const auto first = names_at(
      record, fixture, [&](Seat seat) { return !absent(seat) && fixture.places[seat] == 1; });
  const auto beaten = names_at(
      record, fixture, [&](Seat seat) { return !absent(seat) && fixture.places[seat] > 1; });
  if (fixture.entrants.size() == 1) return listed(first) + " had a bye";
  std::string text = listed(first);
  if (!first.empty()) {
    text += !beaten.empty() ? " beat " + listed(beaten) : first.size() > 1 ? " drew" : " won";
  } else if (!beaten.empty()) {
    text = listed(beaten) + " played";
  }
  if (fixture.absent.empty()) return text;
  return std::format("{}{}{} {} away", text, text.empty() ? "" : "; ",
                     listed(names_at(record, fixture, absent)),
                     fixture.absent.size() == 1 ? "was" : "were");
}

std::string progress_of(const TournamentRecord& record) {
  if (!record.schedule) return "Waiting to start";
  const Schedule& schedule = *record.schedule;
  if (record.phase == TournamentPhase::finished) {
    std::vector<std::string> best;
    for (const Score& score : schedule.scores().ranked()) {
      if (score.rank == 1) best.push_back(record.entrants[score.entrant].info.name);
    }
    const std::string who =
        best.size() > 4 ? std::format("{} entrants", best.size()) : listed(best);
    return std::format("{}{} {}", record.stopped ? "Stopped early: " : "", who,
                       best.size() == 1 ? "is the champion" : "share the title");
  }
  const std::string text =
      record.terms.format == Format::swiss
          ? std::format("Round {} of {}", std::max(1, schedule.round()), schedule.terms().rounds)
          : std::format("{} of {} games played", schedule.games_over(), schedule.league_games());
  return record.paused ? "Paused. " + text : text;
}

std::string terms_of(const TournamentRecord& record) {
  const Schedule::Terms terms = record.schedule_terms();
  const double clock = record.terms.options.table.turn_seconds;
  const std::string format =
      terms.format == Format::swiss
          ? std::format("{} at tables of {}", counted(terms.rounds, "round"), terms.table_size)
          : std::format("Everybody meets everybody {}",
                        terms.rounds == 1   ? "once"
                        : terms.rounds == 2 ? "twice"
                                            : std::format("{} times", terms.rounds));
  return std::format(
      "{}; {}; {}{}", format,
      terms.game ? rules_caption(record.setup_for(*terms.game, 2)) : "each game in turn",
      clock == 0 ? "no clock" : std::format("{} s a turn", clock),
      record.is_ranked() ? "" : "; unranked");
}

// What people take, roughly. A short clock hurries them, and bots take no time to think.
double usual_minutes(const TournamentRecord& record) {
  const Schedule::Terms terms = record.schedule_terms();
  const AllOptions& options = record.terms.options;
  const auto usual = Overloaded{
      [&](TankWar) { return 2.5 * options.tankwar.shrink_every / tankwar::usual_shrink_every; },
      [&](Chutes) { return 2.0 * terms.table_size; },
      [&](Zapper) { return 0.3 * options.zapper.bugs; }};
  double minutes = 0;
  for (const AnyGame& game : all_games) {
    minutes += std::visit(usual, terms.game.value_or(game)) / all_games.size();
  }
  const auto is_bot = [](const Entrant& entrant) { return entrant.info.bot; };
  if (!record.entrants.empty() && std::ranges::all_of(record.entrants, is_bot)) {
    return minutes * options.table.pace / 3;
  }
  const double clock = options.table.turn_seconds;
  return clock == 0 ? minutes : minutes * std::min(1.0, 0.25 + clock / 10);
}

// The guess weighs as much as a few real games, so that one short game does not swing it.
double minutes_a_game(const TournamentRecord& record) {
  constexpr double weight_of_guess = 3;
  const auto& lengths = record.game_lengths;
  const std::chrono::duration<double, std::ratio<60>> played =
      std::reduce(lengths.begin(), lengths.end());
  return (weight_of_guess * usual_minutes(record) + played.count()) /
         (weight_of_guess + static_cast<double>(lengths.size()));
}

int minutes_left(const TournamentRecord& record) {
  if (record.phase == TournamentPhase::finished || (record.schedule && record.schedule->is_over()))
    return 0;
  const Schedule::Terms terms = record.schedule_terms();
  const auto& schedule = record.schedule;
  double rounds = terms.rounds;
  if (terms.format == Format::league) {
    const int entrants = std::max(2, static_cast<int>(record.entrants.size()));
    rounds *= (entrants - 1) | 1;
    if (schedule) rounds *= 1 - 1.0 * schedule->games_over() / schedule->league_games();
  } else {
    if (schedule) rounds -= schedule->round() - int{!schedule->open().empty()};
    rounds *= 1.3;  // Each waits for its slowest table.
  }
  const double between_games = record.terms.options.table.pace / 6;
  return static_cast<int>(std::ceil(rounds * (minutes_a_game(record) + between_games)));
}

EntrantStatus status_of(const TournamentRecord& record, int number) {
  const Entrant& entrant = record.entrants[number];
  if (entrant.has_left()) return EntrantStatus::left;
  if (record.phase == TournamentPhase::finished) return EntrantStatus::here;
  if (entrant.is_out) return EntrantStatus::out;
  if (entrant.is_away()) return EntrantStatus::away;
  const Fixture* fixture = record.schedule ? record.schedule->fixture_of(number) : nullptr;
  return fixture != nullptr && fixture->seats(number) ? EntrantStatus::playing
                                                      : EntrantStatus::here;
}

}  // namespace

reply::TournamentRow list_row(const TournamentRecord& record) {
  const auto game = find_game(record.terms.game);
  return {.code = record.code,
          .phase = record.phase,
          .game = record.terms.game,
          .format = record.terms.format,
          .title = std::format("{} {}", game ? title_of(*game) : "Mixed",
                               record.terms.format == Format::league ? "league" : "Swiss"),
          .organiser = record.organiser,
          .entrants = static_cast<int>(record.entrants.size()),
          .can_join = !record.why_closed(),
          .progress = progress_of(record),
          .opened_at = record.opened_at};
}

reply::TournamentGame describe(const TournamentRecord& record, const Fixture& fixture) {
  reply::TournamentGame game{fixture.round, fixture.game,
                             names_at(record, fixture, [](Seat) { return true; })};
  if (!fixture.is_over()) game.match = fixture.table;
  game.text = fixture.is_over() ? outcome_of(record, fixture) : listed(game.players);
  return game;
}

std::string standings_csv(const reply::Tournament& tournament) {
  std::string text;
  csv::append_row(text, {"rank", "name", "points", "played", "wins", "byes", "tiebreak"});
  const auto decimal = [](double value) {
    return std::format("{}", std::round(value * 1e3) / 1e3);
  };
  for (const auto& row : tournament.standings) {
    csv::append_row(text, {std::to_string(row.rank), csv::guard(row.name), decimal(row.points),
                           std::to_string(row.played), std::to_string(row.wins),
                           std::to_string(row.byes), decimal(row.tiebreak)});
  }
  return platform::marked_as_utf8(std::move(text));
}

int TournamentReport::rows_for_all(const TournamentRecord& record) {
  const int entrants = static_cast<int>(record.entrants.size());
  return entrants <= max_league_entrants ? entrants : 20;
}

TournamentReport::TournamentReport(const TournamentRecord& record)
    : record_(record),
      scores_(record.schedule ? record.schedule->scores().ranked()
                              : Scoreboard(static_cast<int>(record.entrants.size())).ranked()),
      brief_{list_row(record)},
      row_of_(record.entrants.size()) {
  brief_.rounds = record.schedule_terms().rounds;
  brief_.terms = terms_of(record);
  brief_.minutes_left = minutes_left(record);
  brief_.paused = record.paused;
  if (record.phase == TournamentPhase::running) {
    constexpr std::size_t most_shown = 20;
    for (const auto& [number, fixture] : record.schedule->open()) {
      if (brief_.live.size() == most_shown) break;
      if (!fixture.table.empty()) brief_.live.push_back(describe(record, fixture));
    }
  }
  for (int row = 0; row < std::ssize(scores_); ++row) row_of_[scores_[row].entrant] = row;
  brief_ = with_rows(rows_for_all(record));
}

reply::Tournament TournamentReport::with_rows(int count) const {
  reply::Tournament message = brief_;
  for (auto row = static_cast<int>(message.standings.size()); row < count; ++row) {
    message.standings.push_back(standing_at(row));
  }
  return message;
}

reply::EntrantRow TournamentReport::standing_at(int row) const {
  const Score& score = scores_[row];
  const reply::SeatInfo& who = record_.entrants[score.entrant].info;
  std::string tie;
  if (score.points > 0 && row + 1 < std::ssize(scores_)) {
    const Score& next = scores_[row + 1];
    tie = tie_reason(score, next, record_.entrants[next.entrant].info.name);
  }
  return {who.name,      score.rank,     score.points,
          score.played,  score.tiebreak, score.wins,
          score.byes,    who.bot,        status_of(record_, score.entrant),
          std::move(tie)};
}

reply::Tournament TournamentReport::for_one(std::optional<int> entrant, bool organises) const {
  reply::Tournament message = organises ? whole() : brief_;
  message.you.organises = organises;
  if (entrant) {
    message.you.entry = standing_at(row_of_[*entrant]);
    message.you.text = what_next(*entrant);
  }
  return message;
}

std::string TournamentReport::what_next(int entrant) const {
  const Entrant& own = record_.entrants[entrant];
  if (!record_.schedule) return "You are in. Your games will come by themselves.";
  if (record_.phase == TournamentPhase::finished) {
    const int rank = scores_[row_of_[entrant]].rank;
    return std::format("You came {} of {}.", ordinal(rank), brief_.entrants);
  }
  const Schedule& schedule = *record_.schedule;
  const Fixture* fixture = schedule.fixture_of(entrant);
  const bool is_seated = fixture != nullptr && fixture->seats(entrant);
  if (!is_seated && own.session != nullptr && is_in_a_game(*own.session)) {
    return "The tournament has begun. Finish or quit this game to take part.";
  }
  if (is_seated || (fixture != nullptr && fixture->table.empty())) {
    const auto other = [&](Seat seat) { return fixture->entrants[seat] != entrant; };
    const auto away = names_at(record_, *fixture, [&](Seat seat) {
      return record_.entrants[fixture->entrants[seat]].is_away();
    });
    return std::format("{}: {} against {}.{}", is_seated ? "Now" : "Next", title_of(fixture->game),
                       listed(names_at(record_, *fixture, other)),
                       away.empty() ? "" : " Waiting for " + listed(away) + " to come back.");
  }
  const Schedule::Terms& terms = schedule.terms();
  const bool is_done = terms.format == Format::swiss ? schedule.round() == terms.rounds
                                                     : schedule.scores().played(entrant) ==
                                                           terms.rounds * (brief_.entrants - 1);
  if (schedule.bye() == entrant) return "You have a bye this round, which is worth a point.";
  if (is_done) return "You have no more games to play.";
  return terms.format == Format::swiss ? "You are waiting for the next round."
                                       : "You play as soon as an opponent is free.";
}

}  // namespace parlor::server
