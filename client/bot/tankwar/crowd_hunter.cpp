#include "client/bot/tankwar/crowd_hunter.hpp"

#include "client/bot/tankwar/crowd.hpp"

namespace parlor::tankwar::ai {
namespace {

constexpr int stalking_effort = 150;
// As the map is about to shrink, when a tank can be herded onto the ring that will go.
constexpr int trapping_effort = 3000;
constexpr int trapping_turns = 7;

}  // namespace

std::optional<PerAction<float>> CrowdHunter::rate_moves(const View& view, Seat seat) {
  for (const Seat rival : rivals_of(view, seat)) {
    const auto position = SearchPosition::seen_from(0, pair_view(view, seat, rival));
    if (position.lead() > 0) continue;
    OpponentStudy& study = studies_[rival];
    study.observe(position);
    const int effort = shrinks_within(trapping_turns, view) ? trapping_effort : stalking_effort;
    return planner_.rate_moves(position, study.last_move(), study.habits(), {.effort = effort});
  }
  return std::nullopt;
}

}  // namespace parlor::tankwar::ai
