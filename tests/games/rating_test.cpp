#include "engine/rating.hpp"

#include <cmath>
#include <vector>

#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

// The values are those of openskill.js's tests.
TEST_CASE("Ratings agree with the published model", "[ratings]") {
  auto [seats, tau, after] = GENERATE(table<std::vector<RatedSeat>, double, std::vector<Rating>>({
      {{{{}, 1}, {{}, 2}}, 0, {{27.635231, 8.065506}, {22.364769, 8.065506}}},
      {{{{}, 1}, {{}, 2}, {{}, 3}},
       0,
       {{27.868877, 8.204837}, {25.717219, 8.057830}, {21.413904, 8.057830}}},
      {{{{}, 1}, {{}, 1}}, default_tau, {{25, 8.065901}, {25, 8.065901}}},
      {{{{10, 8}, 1}, {{5, 10}, 2}, {{0, 12}, 2}},
       default_tau,
       {{11.942997, 7.926888}, {2.938118, 9.653804}, {-1.402432, 11.323642}}},
  }));
  rate(seats, tau);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    CAPTURE(seat, seats[seat].rating.mu, seats[seat].rating.sigma);
    CHECK(std::abs(seats[seat].rating.mu - after[seat].mu) < 1e-6);
    CHECK(std::abs(seats[seat].rating.sigma - after[seat].sigma) < 1e-6);
  }
}

TEST_CASE("The shown rating starts at 1000 and never falls below 0", "[ratings]") {
  CHECK(Rating{}.shown() == 1000);
  CHECK(Rating{}.is_unsure());
  CHECK(Rating{31, 2}.shown() == 2000);
  CHECK(!Rating{31, 2}.is_unsure());
  CHECK(Rating{-40, 2}.shown() == 0);
}

}  // namespace
}  // namespace parlor::test
