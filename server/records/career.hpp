// What one player's results at one game add up to.
#pragma once

#include <flat_map>

#include "engine/rating.hpp"
#include "server/records/results.hpp"

namespace parlor::server {

// A row of `players`, or, below zero, a level of the server's bots. 0 is nobody known.
using PlayerId = std::int64_t;

constexpr PlayerId id_of_bot(Level level) { return -1 - static_cast<PlayerId>(level); }
constexpr Level level_of_bot(PlayerId id) { return static_cast<Level>(-1 - id); }

// A value over time in bounded space: when it fills, every other point goes.
struct Chart {
  std::vector<int> points;  // After 0, `stride`, 2 * `stride`... games.
  int stride = 1;

  void add(int games, int value);
};

struct Career {
  struct Meetings {
    int won = 0;
    int drawn = 0;
    int lost = 0;

    int total() const { return won + drawn + lost; }
  };
  struct Played {
    ResultId result = 0;
    std::optional<int> change{};  // Of the shown rating.
  };
  struct Evening {
    ResultId first = 0;  // The evening's first result, which names it.
    int won = 0;
    int played = 0;
  };

  Rating rating;
  int games = 0;  // Those that were rated.
  bool bot = false;
  Chart chart;
  std::flat_map<PlayerId, Meetings> opponents;
  std::vector<Played> recent;  // Oldest first.
  Evening evening;             // The last on which they played.

  // Each takes one more game.
  void set_rating(Rating after);
  void remember(Played played);

  // From a newcomer's rating to today's, in at most 100 points.
  std::vector<int> rating_over_time() const;

  std::string bytes() const;
  // Throws if they are damaged.
  static Career from_bytes(std::string_view bytes);
};

}  // namespace parlor::server
