#include "server/store/v1/convert.hpp"

#include <format>
#include <map>

#include "engine/engine.hpp"
#include "engine/places.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/records/results.hpp"
#include "server/saves/saved_games.hpp"
#include "server/services.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/v1/ledger.hpp"

namespace parlor::server {
namespace {

// What a ranked match added to a leaderboard.
struct V1Score {
  struct Person {
    std::string name;
    bool won = false;

    static void fields(auto& f, auto& m) {
      f("name", m.name);
      f.optional("won", m.won);
    }
  };
  std::string key;
  AnyGame game;
  std::vector<Person> people;  // In the order of their seats, without the bots.

  static void fields(auto& f, auto& m) {
    f("key", m.key);
    f("game", m.game);
    f("players", m.people, one_a_seat);
  }
};

// Leaves the statement ready to be stepped through.
SQLite::Statement& with_values(SQLite::Statement& statement, const auto&... values) {
  statement.reset();
  statement.clearBindings();
  SQLite::bind(statement, values...);
  return statement;
}

// Rows may not be changed under a query that is still running.
std::vector<std::int64_t> ids_from(SQLite::Database& file, const char* sql) {
  std::vector<std::int64_t> ids;
  SQLite::Statement rows(file, sql);
  while (rows.executeStep()) ids.push_back(rows.getColumn(0).getInt64());
  return ids;
}

// For a match whose moves are gone: all that is known is who won.
PlacedResult placed_by_winners(const Result& result, std::size_t seats) {
  return place(result, std::vector<Finish>(seats), std::nullopt);
}

// As much of its match as a score tells by itself.
reply::Replay summary_from(const V1Score& score) {
  reply::Replay summary;
  summary.game = score.game;
  for (const auto& person : score.people) {
    if (person.won) summary.result.winners.add(static_cast<Seat>(summary.players.size()));
    summary.players.push_back(person.name);
  }
  summary.result = placed_by_winners(summary.result, summary.players.size());
  return summary;
}

// Which seats the score's people had. Nothing if it is not a score of this match.
std::optional<Seats> seats_of_people(const V1Score& score, const reply::Replay& summary) {
  Seats seats;
  auto person = score.people.begin();
  for (Seat seat = 0; seat < std::ssize(summary.players) && person != score.people.end(); ++seat) {
    if (person->name == summary.players[seat] &&
        person->won == summary.result.winners.contains(seat)) {
      seats.add(seat);
      ++person;
    }
  }
  if (person != score.people.end() || score.game.index() != summary.game.index()) return {};
  return seats;
}

class V1Results {
 public:
  explicit V1Results(SQLite::Database& file) : file_(file) {}

  void convert(const platform::Path& leaderboard_dir) {
    read_uncounted_scores(leaderboard_dir);
    // The history is pruned from its oldest end.
    for (const auto match : ids_from(file_,
                                     "SELECT match FROM scores WHERE match NOT IN"
                                     " (SELECT match FROM history) ORDER BY match")) {
      if (const auto score = uncounted_.extract(match)) add_score_alone(score.mapped());
    }
    for (const auto id : ids_from(file_, "SELECT id FROM history ORDER BY id")) convert_match(id);
  }

 private:
  void read_uncounted_scores(const platform::Path& leaderboard_dir) {
    const std::string identity = file_.execAndGet("SELECT id FROM identity");
    std::map<std::size_t, std::set<std::string>> counted;  // By game.
    SQLite::Statement rows(file_, "SELECT match, score FROM scores");
    SQLite::Statement set_aside(file_, "INSERT INTO damaged_scores VALUES (?)");
    while (rows.executeStep()) {
      const std::string text = rows.getColumn(1);
      try {
        auto score = json::from_text<V1Score>(text);
        const auto [keys, first] = counted.try_emplace(score.game.index());
        if (first) keys->second = counted_by_v1(leaderboard_dir, score.game, identity);
        if (keys->second.contains(score.key)) continue;
        uncounted_.emplace(rows.getColumn(0).getInt64(), std::move(score));
      } catch (const Refusal&) {
        log::error("A score is damaged, so it is kept in damaged_scores and not counted: " + text);
        with_values(set_aside, text).exec();
      }
    }
  }

  void convert_match(std::int64_t id) {
    with_values(history_row_, id).executeStep();
    const std::int64_t match = history_row_.getColumn(0);
    const std::string summary_text = history_row_.getColumn(1);
    const std::string opening = history_row_.getColumn(2);
    history_row_.reset();

    const auto summary = placed_summary(id, summary_text, opening, steps_of(match));
    const auto score = uncounted_.extract(match);
    const auto people = summary && score ? seats_of_people(score.mapped(), *summary) : std::nullopt;
    if (summary) add_result(*summary, id, people);
    if (score && !people) add_score_alone(score.mapped());
  }

  std::string steps_of(std::int64_t match) {
    std::string steps;
    with_values(steps_, match);
    while (steps_.executeStep()) steps += steps_.getColumn(0).getString();
    return steps;
  }

  // Stores the places too, if the moves lead to them. A damaged row stays as it is.
  std::optional<reply::Replay> placed_summary(std::int64_t id, const std::string& text,
                                              const std::string& opening, std::string_view steps) {
    std::optional<reply::Replay> summary;
    try {
      summary = json::from_text<reply::Replay>(text);
      Engine engine(json::from_text<Opening>(opening));
      while (!steps.empty()) engine.apply_stored(steps);
      const auto& result = engine.result();
      if (!result || static_cast<const Result&>(*result) != summary->result ||
          result->places.size() != summary->players.size()) {
        throw std::runtime_error("its moves do not lead to its result");
      }
      summary->result = *result;
    } catch (const std::exception& error) {
      log::warn(std::format("Match {} of the history is damaged: {}", id, error.what()));
      if (summary) summary->result = placed_by_winners(summary->result, summary->players.size());
      return summary;
    }
    with_values(new_summary_, json::to_text(*summary), id).exec();
    return summary;
  }

  void add_score_alone(const V1Score& score) {
    const reply::Replay summary = summary_from(score);
    add_result(summary, std::nullopt, seats_of_people(score, summary));
  }

  // With `people` it is ranked, and counts for them all, as every game did in 1.0.
  void add_result(const reply::Replay& summary, std::optional<std::int64_t> replay,
                  std::optional<Seats> people) {
    const PlacedResult& result = summary.result;
    with_values(new_result_, stamp_from(fill_from_system), std::string(name_of(summary.game)),
                result.reason, int{people.has_value()}, summary.finished_at);
    if (replay) new_result_.bind(6, *replay);
    new_result_.exec();
    const std::int64_t id = file_.getLastInsertRowid();

    for (Seat seat = 0; seat < std::ssize(summary.players); ++seat) {
      const std::string& name = summary.players[seat];
      with_values(new_place_, id, seat, name, int{people && !people->contains(seat)},
                  result.places[seat], int{result.winners.contains(seat)},
                  int{people || result.counts_for.contains(seat)});
      if (people && people->contains(seat)) {
        with_values(new_player_, name_key(name), name).exec();
        new_place_.bind(8, name_key(name));
      }
      new_place_.exec();
    }
  }

  SQLite::Database& file_;
  std::map<std::int64_t, V1Score> uncounted_;  // By match.

  SQLite::Statement history_row_{file_, "SELECT match, summary, opening FROM history WHERE id = ?"};
  SQLite::Statement steps_{file_, "SELECT bytes FROM steps WHERE match = ? ORDER BY offset"};
  SQLite::Statement new_summary_{file_, "UPDATE history SET summary = ? WHERE id = ?"};
  SQLite::Statement new_result_{
      file_,
      "INSERT INTO results (stamp, game, reason, ranked, private, finished_at, replay)"
      " VALUES (?, ?, ?, ?, 0, ?, ?)"};
  SQLite::Statement new_player_{file_,
                                "INSERT OR IGNORE INTO players (name_key, name) VALUES (?, ?)"};
  SQLite::Statement new_place_{
      file_,
      "INSERT INTO places (result, seat, name, bot, place, won, counts, player)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT id FROM players WHERE name_key = ?))"};
};

// Both a save's digest and its owner were made from 1.0's idea of equal names.
void convert_v1_saves(SQLite::Database& file) {
  SQLite::Statement row(file, "SELECT owner, csv FROM saves WHERE id = ?");
  SQLite::Statement new_digest(file, "UPDATE saves SET digest = ? WHERE id = ?");
  SQLite::Statement new_player(file,
                               "INSERT OR IGNORE INTO save_players (save, name_key) VALUES (?, ?)");
  for (const auto id : ids_from(file, "SELECT id FROM saves")) {
    with_values(row, id).executeStep();
    const std::string owner = row.getColumn(0);
    const std::string csv = row.getColumn(1);
    row.reset();
    try {
      with_values(new_player, id, name_key(owner)).exec();
      const SavedGame game = read_save(csv);
      with_values(new_digest, save_digest(game), id).exec();
      for (const auto& seat : game.seats) {
        if (!seat.bot) with_values(new_player, id, name_key(seat.name)).exec();
      }
    } catch (const Refusal& refusal) {
      log::warn(std::format("Stored save {} is damaged: {}", id, refusal.what()));
    }
  }
}

}  // namespace

void convert_v1_rows(SQLite::Database& file, const platform::Path& leaderboard_dir) {
  V1Results(file).convert(leaderboard_dir);
  convert_v1_saves(file);
  file.exec("INSERT INTO v1_databases SELECT id, 1 FROM identity");
  // No ranked result is in a leaderboard yet.
  SQLite::Statement nothing_written(file, "INSERT INTO leaderboards (game, written) VALUES (?, 0)");
  for (const AnyGame& game : all_games) {
    with_values(nothing_written, std::string(name_of(game))).exec();
  }
}

}  // namespace parlor::server
