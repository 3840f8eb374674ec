// Skill ratings by Weng and Lin's Plackett-Luce model (JMLR 12, 2011).
#pragma once

#include <span>

namespace parlor {

// A belief about somebody's skill: its mean and standard deviation. This is a newcomer's.
struct Rating {
  double mu = 25;
  double sigma = 25.0 / 3;

  // What their skill is very likely to be above. Lists are ordered by it.
  double ordinal() const { return mu - 3 * sigma; }
  // The ordinal as people see it: 1000 for a newcomer, and never below 0.
  int shown() const;
  bool is_unsure() const { return sigma > 6; }

  bool operator==(const Rating&) const = default;
};

struct RatedSeat {
  Rating rating;
  int place = 1;  // 1 is best, and equals share a place.
};

inline constexpr double default_tau = 25.0 / 300;

// Updates the ratings of one game's seats, of which there are at most max_seats. `tau` is the
// doubt added before the game, as skills change.
void rate(std::span<RatedSeat> seats, double tau = default_tau);

}  // namespace parlor
