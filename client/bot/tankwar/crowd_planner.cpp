#include "client/bot/tankwar/crowd_planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "client/bot/tankwar/crowd.hpp"

namespace parlor::tankwar::ai {
namespace {

// Beyond the life that goes with it.
constexpr float wreck_cost = 3;
// A tank with less life than ours is already beaten, so hurting it counts for this share.
constexpr float weaker_share = 0.3F;
// What comes later is less sure.
constexpr float later_share = 0.9F;
// For each turn and cell. They only steer between moves that take and lose the same life.
constexpr float off_centre_cost = 0.004F;
constexpr float aim_error_cost = 0.004F;

constexpr int most_encounters = 4;

// Far from everything, it keeps the rules from ending the game when the rival is gone.
constexpr Tank onlooker{{-1000, -1000, Direction::left}, life_range.max};

// Whether the tanks are too far apart for a crash or a shot. Both may drive at each other.
bool out_of_touch(const View& view, int turns) {
  int reach = 2 * turns;
  for (int turn = 1; turn <= turns; ++turn) {
    if (fires_on(view.turn + turn)) reach = 2 * turns + muzzle_distance + bullet_speed;
  }
  return distance(view.tanks[0].pose, view.tanks[1].pose) > reach;
}

View encounter_with(Seat rival, const View& view, Seat seat) {
  View encounter = SearchPosition::seen_from(0, pair_view(view, seat, rival)).view;
  encounter.tanks.push_back(onlooker);
  return encounter;
}

// A tank with a huge life is valued as a usual one, so that the sums stay small.
float life_lost(const Tank& before, const Tank& after) {
  if (before.out) return 0;
  if (!after.out) return static_cast<float>(before.life - after.life);
  return static_cast<float>(std::min(before.life, 4 * Options{}.life)) + wreck_cost;
}

}  // namespace

CrowdPlanner::CrowdPlanner(const CrowdSettings& settings)
    : settings_(settings), scratch_(settings.turns) {}

PerAction<float> CrowdPlanner::rate_moves(const View& view, Seat seat) {
  const std::vector<Seat> rivals = rivals_of(view, seat);
  View empty = encounter_with(rivals.front(), view, seat);
  empty.tanks[1].out = view.turn;
  const PerAction<float> alone = rate_encounter(empty, settings_.turns);

  PerAction<float> ratings = alone;
  for (const Seat rival : rivals | std::views::take(most_encounters)) {
    const View encounter = encounter_with(rival, view, seat);
    if (out_of_touch(encounter, settings_.turns)) break;
    const PerAction<float> met = rate_encounter(encounter, settings_.turns);
    for (const Action action : all_actions) ratings[action] += met[action] - alone[action];
  }
  for (const Action action : all_actions) {
    const int error = aim_error(view.tanks[seat].pose.after(action), view.tanks[rivals[0]].pose);
    ratings[action] -= settings_.boldness * aim_error_cost * static_cast<float>(error);
  }
  return ratings;
}

PerAction<float> CrowdPlanner::rate_encounter(const View& view, int turns) {
  const Tank& rival = view.tanks[1];
  const bool matters = !rival.out && !out_of_touch(view, turns);
  PerAction<float> ratings{};
  for (const Action ours : all_actions) {
    float sum = 0;
    float weights = 0;
    float worst = std::numeric_limits<float>::max();
    for (const Action theirs : all_actions | std::views::take(matters ? all_actions.size() : 1)) {
      const float worth = worth_after(view, ours, theirs, turns);
      // Few drive off the map by choice.
      const float weight = inside(view.bounds, rival.pose.after(theirs).cell()) ? 1 : 0.05F;
      sum += weight * worth;
      weights += weight;
      worst = std::min(worst, worth);
    }
    ratings[ours] = std::lerp(sum / weights, worst, settings_.caution);
  }
  return ratings;
}

float CrowdPlanner::worth_after(const View& view, Action ours, Action theirs, int turns) {
  View& next = scratch_[turns - 1];
  next = view;
  resolve(next, {ours, theirs});
  const Tank& us = next.tanks[0];
  float worth = -life_lost(view.tanks[0], us);
  if (us.out) return worth;
  worth -= off_centre_cost * static_cast<float>(off_centre(us.pose));
  if (!out_of_touch(view, turns)) {
    const float share = view.tanks[1].life < view.tanks[0].life ? weaker_share : 1;
    worth += settings_.boldness * share * life_lost(view.tanks[1], next.tanks[1]);
  }
  if (turns == 1) return worth;
  return worth + later_share * std::ranges::max(rate_encounter(next, turns - 1));
}

}  // namespace parlor::tankwar::ai
