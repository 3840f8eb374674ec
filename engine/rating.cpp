#include "engine/rating.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "games/game.hpp"

namespace parlor {

int Rating::shown() const {
  return std::max(0, static_cast<int>(std::lround(1000 + 40 * ordinal())));
}

void rate(std::span<RatedSeat> seats, double tau) {
  constexpr double beta = 25.0 / 6;  // How far one performance strays from the skill.
  constexpr double kappa = 0.0001;   // The least share of a variance that a game leaves.
  struct Terms {
    double variance = 0;
    double strength = 0;
    double field = 0;  // The strength of all who placed here or lower.
    int equals = 0;
  };
  std::array<Terms, max_seats> terms{};

  double total_variance = 0;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const double sigma = seats[seat].rating.sigma;
    terms.at(seat).variance = sigma * sigma + tau * tau;
    total_variance += terms[seat].variance + beta * beta;
  }
  const double spread = std::sqrt(total_variance);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    terms[seat].strength = std::exp(seats[seat].rating.mu / spread);
    for (std::size_t other = 0; other < seats.size(); ++other) {
      if (seats[other].place <= seats[seat].place) terms[other].field += terms[seat].strength;
      if (seats[other].place == seats[seat].place) ++terms[other].equals;
    }
  }

  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    double surprise = 0;
    double information = 0;
    for (std::size_t other = 0; other < seats.size(); ++other) {
      if (seats[other].place > seats[seat].place) continue;
      const double chance = terms[seat].strength / terms[other].field;
      surprise += ((other == seat ? 1 : 0) - chance) / terms[other].equals;
      information += chance * (1 - chance) / terms[other].equals;
    }
    const double variance = terms[seat].variance;
    const double learnt = std::sqrt(variance) / spread * variance / total_variance * information;
    seats[seat].rating.mu += variance / spread * surprise;
    seats[seat].rating.sigma = std::sqrt(variance * std::max(1 - learnt, kappa));
  }
}

}  // namespace parlor
