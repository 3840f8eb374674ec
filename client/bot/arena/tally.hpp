// Adds games up into standings.
#pragma once

#include <map>

#include "client/bot/arena/game_result.hpp"
#include "client/bot/arena/schedule.hpp"
#include "client/bot/arena/sequential_test.hpp"
#include "engine/rating.hpp"
#include "engine/scoreboard.hpp"

namespace parlor::arena {

struct Outcomes {
  int won = 0;
  int drawn = 0;
  int lost = 0;

  int played() const { return won + drawn + lost; }
  double score() const { return (won + drawn / 2.0) / std::max(1, played()); }
  void count(int place, int rival) { ++(place < rival ? won : place == rival ? drawn : lost); }
};

// The games that two entrants shared, from the side of the first. The higher place wins.
struct HeadToHead : Outcomes {
  std::int64_t turns = 0;
  std::map<std::string, int> endings{};
};

// One entrant's failures of one kind, and the first of them.
struct FailureTally {
  int count = 0;
  std::int64_t game = 0;  // From 1, or 0 if it could not play at all.
  int turn = 0;
  std::string cause{};
  std::string replay{};
};

struct Standing {
  Score score;
  std::string name;
  Outcomes outcomes;  // Only first place alone is a win, and a shared one is a draw.
  int rating = 0;
  int uncertainty = 0;  // Two standard deviations.
  int failed = 0;
  bool close_to_next = false;  // Chance could explain the gap to the next one down.
};

class Tally {
 public:
  struct Account {
    Outcomes outcomes;
    Rating rating;
    double squares = 0;  // Of each game's points.
    MoveTimes times;
    std::map<std::string, FailureTally> failures;  // By kind.
  };

  explicit Tally(const ArenaPlan& plan);

  // In the schedule's order, since ratings depend on it. `number` is the game's place there.
  void add(std::int64_t number, const Fixture& fixture, const GameResult& game);
  void add_times(int entrant, const MoveTimes& times) { accounts_[entrant].times.add(times); }
  void leave_out(int entrant, const Failure& why);

  // Best first, and those who have not played last.
  std::vector<Standing> standings() const;
  const Account& account(int entrant) const { return accounts_[entrant]; }
  const std::map<std::pair<int, int>, HeadToHead>& pairs() const { return pairs_; }
  std::int64_t games() const { return games_; }
  // For a plan that compares.
  Verdict verdict() const { return test_.verdict(); }

 private:
  void add_seat(Seat seat, const Fixture& fixture, const GameResult& game);
  void add_to_test(const Fixture& fixture, const GameResult& game);
  bool too_close(const Score& one, const Score& other) const;

  const ArenaPlan& plan_;
  Scoreboard scoreboard_;
  std::vector<Account> accounts_;
  std::map<std::pair<int, int>, HeadToHead> pairs_;
  std::int64_t games_ = 0;
  SequentialTest test_;
  Outcomes sample_;
};

}  // namespace parlor::arena
