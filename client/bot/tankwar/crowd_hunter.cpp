#include "client/bot/tankwar/crowd_hunter.hpp"

#include <algorithm>

#include "client/bot/tankwar/crowd.hpp"

namespace parlor::tankwar::ai {
namespace {

constexpr int stalking_effort = 600;
// As the map is about to shrink, when a tank can be herded onto the ring that will go.
constexpr int trapping_effort = 2000;
constexpr int trapping_turns = 7;

constexpr int most_hunted = 3;
constexpr int hunting_range = 7;
// A tank on the other colour of a chessboard cannot crash with us, and is out of our gun's reach
// once the map is 4 by 4. So it is worth going this many cells further for.
constexpr int unlike_colour_detour = 4;

// The most pressing first.
std::vector<Seat> quarry_of(const View& view, Seat seat) {
  const Tank& us = view.tanks[seat];
  std::vector<Seat> quarry = rivals_of(view, seat);
  std::erase_if(quarry, [&](Seat rival) { return view.tanks[rival].life < us.life; });
  std::ranges::stable_sort(quarry, {}, [&](Seat rival) {
    const int cells = distance(us.pose, view.tanks[rival].pose);
    return cells % 2 == 0 ? cells : cells - unlike_colour_detour;
  });
  return quarry;
}

}  // namespace

PerAction<float> CrowdHunter::rate_moves(const View& view, Seat seat) {
  const int effort = shrinks_within(trapping_turns, view) ? trapping_effort : stalking_effort;
  PerAction<float> ratings{};
  int hunted = 0;
  for (const Seat rival : quarry_of(view, seat)) {
    const auto position = SearchPosition::seen_from(0, pair_view(view, seat, rival));
    OpponentStudy& study = studies_[rival];
    study.observe(position);
    const bool stalks = hunted == 0;
    const bool in_range = distance(position.us().pose, position.them().pose) <= hunting_range;
    if (hunted == most_hunted || (!stalks && !in_range)) continue;
    const auto hunt = planner_.rate_moves(position, study.last_move(), study.habits(),
                                          {.effort = effort, .in_a_crowd = true, .stalks = stalks});
    for (const Action action : all_actions) ratings[action] += hunt[action];
    ++hunted;
  }
  return ratings;
}

}  // namespace parlor::tankwar::ai
