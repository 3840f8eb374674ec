#include "server/records/tally.hpp"

#include <cmath>

#include "server/store/database.hpp"

namespace parlor::server {
namespace {

constexpr std::int64_t games_in_a_key = all_games.size();

// Easy, normal, hard and daring. docs/ratings.md says how they follow from the arena's figures.
using BotSkills = std::array<double, json::words<Level>.size()>;
constexpr BotSkills bot_skills(TankWar /*game*/) { return {-0.4, 25, 40.4, 19.3}; }
constexpr BotSkills bot_skills(Chutes /*game*/) { return {20.6, 25, 28.5, 25}; }
constexpr BotSkills bot_skills(Zapper /*game*/) { return {6.8, 25, 43.4, 26}; }

}  // namespace

Rating rating_of_bot(const AnyGame& game, Level level) {
  return {std::visit([](auto one) { return bot_skills(one); }, game)[std::to_underlying(level)], 1};
}

TallyMark stored_mark(Database& database) {
  TallyMark mark;
  database.query("SELECT edition, through, evening, evening_games, last_played_at FROM tally",
                 [&](SQLite::Statement& row) { mark = row.getColumns<TallyMark, 5>(); });
  return mark;
}

void store_mark(Database& database, const TallyMark& mark) {
  database.execute(
      "UPDATE tally SET edition = ?, through = ?, evening = ?, evening_games = ?,"
      " last_played_at = ?",
      mark.edition, mark.through, mark.evening, mark.evening_games, mark.last_played_at);
}

CareerTally CareerTally::afresh(Database& database, std::int64_t edition) {
  CareerTally tally(database, {.edition = edition});
  tally.is_fresh_ = true;
  return tally;
}

void CareerTally::read_through(ResultId last) {
  Outcome outcome;
  database_.query(
      "SELECT id, game, ranked, private, id IN strikes, finished_at,"
      " seat, player, place, bot, won, counts, level"
      " FROM results CROSS JOIN places ON result = id WHERE id > ? AND id <= ? ORDER BY id, seat",
      [&](SQLite::Statement& row) {
        const auto number = [&](int column) { return row.getColumn(column).getInt64(); };
        if (const ResultId id = number(0); id != outcome.id) {
          add(outcome);
          outcome.places.clear();
          outcome = {id,
                     find_game(row.getColumn(1).getText()),
                     number(2) != 0,
                     number(3) != 0,
                     number(4) != 0,
                     number(5),
                     std::move(outcome.places)};
        }
        PlayerId player = number(7);
        if (player == 0) {
          player =
              json::from_word<Level>(row.getColumn(12).getText()).transform(id_of_bot).value_or(0);
        }
        outcome.places.push_back({static_cast<Seat>(number(6)), player, static_cast<int>(number(8)),
                                  number(9) != 0, number(10) != 0, number(11) != 0});
      },
      mark_.through, last);
  add(outcome);
  mark_.through = last;
}

Career& CareerTally::career_of(PlayerId player, const AnyGame& game) {
  const Key key = player * games_in_a_key + static_cast<Key>(game.index());
  const auto [found, is_new] = careers_.try_emplace(key);
  if (!is_new) return found->second;
  keys_.push_back(key);
  if (is_fresh_) return found->second;
  database_.query(
      "SELECT career FROM careers WHERE edition = ? AND game = ? AND player = ?",
      [&](SQLite::Statement& row) {
        try {
          found->second = Career::from_bytes(row.getColumn(0).getString());
        } catch (const std::runtime_error&) {
          met_damage_ = true;
        }
      },
      mark_.edition, std::string(name_of(game)), player);
  return found->second;
}

void CareerTally::add(Outcome& outcome) {
  changes_.clear();
  if (!outcome.game || std::ssize(outcome.places) > max_seats) return;
  for (Place& place : outcome.places) {
    if (place.player <= 0) continue;
    place.career = &career_of(place.player, *outcome.game);
    place.career->remember({outcome.id});
    place.career->bot = place.bot;
  }
  if (!outcome.is_private) add_to_evening(outcome);
  if (outcome.ranked && !outcome.struck && outcome.places.size() > 1) add_to_ratings(outcome);
}

void CareerTally::add_to_ratings(const Outcome& outcome) {
  std::array<RatedSeat, max_seats> all_seats;
  const auto seats = std::span(all_seats).first(outcome.places.size());
  for (std::size_t index = 0; index < seats.size(); ++index) {
    const Place& one = outcome.places[index];
    seats[index].place = one.place;
    if (one.career != nullptr) seats[index].rating = one.career->rating;
    if (one.player < 0)
      seats[index].rating = rating_of_bot(*outcome.game, level_of_bot(one.player));
  }
  rate(seats);
  for (std::size_t index = 0; index < seats.size(); ++index) {
    const Place& one = outcome.places[index];
    if (one.career == nullptr || !one.counts) continue;
    Career& career = *one.career;
    const int before = career.rating.shown();
    career.set_rating(seats[index].rating);
    const int after = career.rating.shown();
    career.recent.back().change = after - before;
    changes_.push_back({one.seat, before, after, career.rating.is_unsure()});
    for (const Place& other : outcome.places) {
      if (other.player == one.player || other.player == 0) continue;
      Career::Meetings& met = career.opponents[other.player];
      met.won += int{one.place < other.place};
      met.drawn += int{one.place == other.place};
      met.lost += int{one.place > other.place};
    }
  }
}

// A struck game is still no quiet, so that a strike never cuts an evening in two.
void CareerTally::add_to_evening(const Outcome& outcome) {
  if (mark_.evening == 0 ||
      outcome.finished_at - mark_.last_played_at >= TallyMark::quiet_seconds) {
    mark_.evening = outcome.id;
    mark_.evening_games = 0;
  }
  mark_.last_played_at = outcome.finished_at;
  if (outcome.struck) return;
  ++mark_.evening_games;
  for (const Place& one : outcome.places) {
    if (one.career == nullptr || !one.counts) continue;
    Career::Evening& evening = one.career->evening;
    if (evening.first != mark_.evening) evening = {mark_.evening};
    evening.won += int{one.won};
    ++evening.played;
  }
}

std::size_t CareerTally::store(Key key) const {
  const Career& career = careers_.at(key);
  std::optional<std::int64_t> standing;
  if (career.games > 0) standing = std::llround(career.rating.ordinal() * 1e6);
  const Blob blob{career.bytes()};
  database_.execute("INSERT OR REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    mark_.edition, std::string(name_of(all_games[key % games_in_a_key])),
                    key / games_in_a_key, standing, career.bot, career.evening.first,
                    career.evening.won, career.evening.played, blob);
  return blob.bytes.size();
}

}  // namespace parlor::server
