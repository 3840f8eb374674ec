// Adds results up into careers. A new result and a fresh count of them all take this one road.
#pragma once

#include <unordered_map>

#include "server/records/career.hpp"

namespace parlor::server {

// The server's bots are of a known strength, which no game changes.
Rating rating_of_bot(const AnyGame& game, Level level);

// How far the results have been added up.
struct TallyMark {
  static constexpr std::int64_t quiet_seconds = std::int64_t{6} * 60 * 60;

  std::int64_t edition = 0;  // Each fresh count is stored beside the last, under the next number.
  ResultId through = 0;
  ResultId evening = 0;  // The first result of the latest evening.
  int evening_games = 0;
  std::int64_t last_played_at = 0;  // Of public games.
};

// These read and write at once, so the writing ones belong inside Database::in_commit.
TallyMark stored_mark(Database& database);
void store_mark(Database& database, const TallyMark& mark);

class CareerTally {
 public:
  using Key = std::int64_t;  // A player and a game.

  // Goes on from `mark`, with the careers that are stored under its edition.
  CareerTally(Database& database, TallyMark mark) : database_(database), mark_(mark) {}
  static CareerTally afresh(Database& database, std::int64_t edition);

  // Takes in the results up to and including `last`.
  void read_through(ResultId last);
  const TallyMark& mark() const { return mark_; }
  // What the last result did.
  const std::vector<reply::Rated::Change>& changes() const { return changes_; }
  // A stored career could not be read, and was taken for a newcomer's.
  bool met_damage() const { return met_damage_; }

  // Of the careers that have changed.
  std::span<const Key> keys() const { return keys_; }
  // Returns how many bytes it took.
  std::size_t store(Key key) const;

 private:
  struct Place {
    Seat seat = 0;
    PlayerId player = 0;
    int place = 0;
    bool bot = false;
    bool won = false;
    bool counts = false;
    Career* career = nullptr;  // Null for the server's bots.
  };
  struct Outcome {
    ResultId id = 0;
    std::optional<AnyGame> game{};
    bool ranked = false;
    bool is_private = false;
    bool struck = false;
    std::int64_t finished_at = 0;
    std::vector<Place> places{};
  };

  Career& career_of(PlayerId player, const AnyGame& game);
  void add(Outcome& outcome);
  void add_to_ratings(const Outcome& outcome);
  void add_to_evening(const Outcome& outcome);

  Database& database_;
  TallyMark mark_;
  bool is_fresh_ = false;
  bool met_damage_ = false;
  std::unordered_map<Key, Career> careers_;
  std::vector<Key> keys_;
  std::vector<reply::Rated::Change> changes_;
};

}  // namespace parlor::server
