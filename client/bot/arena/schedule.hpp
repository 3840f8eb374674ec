// Who meets whom, in which seats and from which start.
#pragma once

#include "client/bot/arena/bout.hpp"

namespace parlor::arena {

struct ArenaPlan {
  AnySetup setup;
  bool random_starts = true;  // For a Tank War duel: mirrored, so that neither seat is favoured.
  std::vector<Entrant> entrants;
  int players = 2;
  bool gauntlet = false;  // Only the games that have the first entrant.
  bool compare = false;   // Stop once it is clear how the first two entrants compare.
  int games = 100;        // For each pair, or at a larger table for each entrant.
  std::uint64_t seed = 0;
  int jobs = 1;

  AnyGame game() const { return all_games[setup.index()]; }
};

struct Fixture {
  int round = 0;
  std::vector<int> seats{};  // Places in the plan's entrants.
};

// A game depends only on its round and on the names in its seats, so that it stays the same game
// when other entrants come and go.
class Schedule {
 public:
  // `field` has the entrants that can play, in order.
  Schedule(const ArenaPlan& plan, std::vector<int> field);

  std::int64_t size() const { return std::int64_t{rounds_} * round_size_; }
  // Round by round, so that an interrupted run has something to say about everybody.
  Fixture at(std::int64_t number) const;
  Bout bout_for(const Fixture& fixture) const;

 private:
  Fixture at_large_table(int round, int table) const;

  const ArenaPlan& plan_;
  std::vector<int> field_;
  std::vector<std::array<int, 2>> pairs_;
  int rounds_ = 0;
  int round_size_ = 0;
};

}  // namespace parlor::arena
