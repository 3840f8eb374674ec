#include "engine/places.hpp"

#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

TEST_CASE("Places follow the winner, then merit, then who stayed longest") {
  using Finishes = std::vector<Finish>;
  using Places = std::vector<int>;
  const auto seats = Seats::from_bits;
  const std::optional<Seats> played_out;
  // `winners`, `stopped_by` and `counts_for` have a bit a seat.
  const auto [reason, winners, finishes, stopped_by, places, counts_for] =
      GENERATE_REF(table<std::string, unsigned, Finishes, std::optional<Seats>, Places, unsigned>({
          {"finished", 0b0010, {{40}, {100}, {40}, {7}}, played_out, {2, 1, 2, 4}, 0b1111},
          {"finished", 0b0001, {{100}, {99, 2}, {0}, {98, 1}}, played_out, {1, 3, 2, 4}, 0b1111},
          {"cleared", 0b000, {{4}, {2}, {4}}, played_out, {1, 3, 1}, 0b111},
          {"crash", 0b00, {{0}, {0}}, played_out, {1, 1}, 0b11},
          {"crash", 0b10, {{0}, {0}}, played_out, {2, 1}, 0b11},
          {"forfeit", 0b10, {{0, 1}, {0}}, played_out, {2, 1}, 0b11},
          {"out_of_shots", 0b0, {{3}}, played_out, {1}, 0b1},
          {"too_few_players", 0, {{90, 2}, {5}, {50, 1}}, played_out, {2, 1, 3}, 0b101},
          {"ended", 0, {{90}, {5}, {50}, {9, 1}}, seats(0b0001), {3, 1, 1, 4}, 0b1001},
          {"ended", 0, {{90}, {5}}, seats(0), {1, 1}, 0b00},
          {"expired", 0, {{90}, {5}, {1}}, seats(0b011), {2, 2, 1}, 0b011},
      }));
  CAPTURE(reason, places);
  const PlacedResult placed = place({seats(winners), reason}, finishes, stopped_by);
  CHECK(placed.places == places);
  CHECK(placed.counts_for.bits() == counts_for);
}

}  // namespace
}  // namespace parlor::test
