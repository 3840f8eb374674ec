#include "engine/places.hpp"

#include <algorithm>

namespace parlor {

PlacedResult place(Result result, std::span<const Finish> seats, std::optional<Seats> stopped_by) {
  enum class Band : std::uint8_t { quit, stopped_it, stayed, won };
  if (result.reason == too_few_players) stopped_by.emplace();

  PlacedResult placed{std::move(result)};
  std::vector<std::pair<Band, int>> ranks;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    const auto [merit, quit_order] = seats[seat];
    if (quit_order > 0) {
      ranks.emplace_back(Band::quit, quit_order);
    } else if (stopped_by) {
      ranks.emplace_back(stopped_by->contains(seat) ? Band::stopped_it : Band::stayed, 0);
    } else {
      ranks.emplace_back(placed.winners.contains(seat) ? Band::won : Band::stayed, merit);
    }
    if (!stopped_by || ranks.back().first != Band::stayed) placed.counts_for.add(seat);
  }
  for (const auto& rank : ranks) {
    const auto above =
        std::ranges::count_if(ranks, [&](const auto& other) { return other > rank; });
    placed.places.push_back(static_cast<int>(above) + 1);
  }
  return placed;
}

}  // namespace parlor
