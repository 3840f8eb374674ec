// Points and ranks over many games, for tournaments and the arena alike.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace parlor {

// Entrants are numbered from 0.
struct Placing {
  int entrant = 0;
  int place = 1;
  bool absent = false;  // Gets nothing, even beside another who is absent.
};

struct Score {
  int entrant = 0;
  int rank = 0;
  double points = 0;
  double tiebreak = 0;  // The points of their opponents, weighted by the score against each.
  int wins = 0;
  int played = 0;
  int byes = 0;
};

// What sets a score above the next one down. Empty if their points differ.
std::string tie_reason(const Score& score, const Score& next, const std::string& next_name);

class Scoreboard {
 public:
  explicit Scoreboard(int entrants = 0) : accounts_(entrants) {}

  int size() const { return static_cast<int>(accounts_.size()); }
  void add_entrant() { accounts_.emplace_back(); }
  // Two or more, in the order of their seats.
  void add_game(std::span<const Placing> seats);
  void add_bye(int entrant);

  // Best first. Equals share a rank, and keep the order of their numbers.
  std::vector<Score> ranked() const;
  int meetings(int one, int other) const;
  // Calls `visit` with each opponent so far, and the number of their meetings.
  void for_each_opponent(int entrant, const auto& visit) const {
    for (const auto& [opponent, against] : accounts_[entrant].opponents)
      visit(opponent, against.meetings);
  }
  int played(int entrant) const { return accounts_[entrant].played; }
  int first_seats(int entrant) const { return accounts_[entrant].first_seats; }

 private:
  // Scores are whole numbers of parts, so that ties are exact.
  struct Against {
    int meetings = 0;
    int parts = 0;
  };
  struct Account {
    int parts = 0;
    int wins = 0;
    int played = 0;
    int byes = 0;
    int first_seats = 0;
    std::map<int, Against> opponents;
  };
  std::vector<Account> accounts_;
};

}  // namespace parlor
