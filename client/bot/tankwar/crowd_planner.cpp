#include "client/bot/tankwar/crowd_planner.hpp"

#include <algorithm>
#include <ranges>
#include <span>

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
constexpr float off_centre_cost = 0.001F;
constexpr float aim_error_cost = 0.004F;

// Far from everything, it keeps the rules from ending the game when the rival is gone.
constexpr Tank onlooker{{-1000, -1000, Direction::left}, life_range.max};

// Whether the tanks are too far apart for a crash or a shot. Both may drive at each other.
bool out_of_touch(const View& view, int turns) {
  int reach = 2 * turns;
  for (int turn = turns; turn >= 1; --turn) {
    if (!fires_on(view.turn + turn)) continue;
    reach = turns + turn + muzzle_distance + bullet_speed * (turns - turn + 1);
  }
  return distance(view.tanks[0].pose, view.tanks[1].pose) > reach;
}

View encounter_with(Seat rival, const View& view, Seat seat) {
  View encounter = SearchPosition::seen_from(0, pair_view(view, seat, rival)).view;
  encounter.tanks.push_back(onlooker);
  return encounter;
}

// A huge life is capped, so that the sums stay small.
float life_lost(const Tank& before, const Tank& after) {
  if (!after.out) return static_cast<float>(before.life - after.life);
  return static_cast<float>(std::min(before.life, 4 * Options{}.life)) + wreck_cost;
}

float our_worth(const View& before, const View& after) {
  const Tank& us = after.tanks[0];
  return -life_lost(before.tanks[0], us) -
         off_centre_cost * static_cast<float>(off_centre(us.pose));
}

float harm_done(const View& before, const View& after) {
  if (after.tanks[0].out) return 0;
  const float share = before.tanks[1].life < before.tanks[0].life ? weaker_share : 1;
  return share * life_lost(before.tanks[1], after.tanks[1]);
}

PerAction<float> odds_from(const PerAction<int>& worst_harm, float rash_odds) {
  const int least = std::ranges::min(worst_harm);
  PerAction<float> odds{};
  float total = 0;
  for (const Action action : all_actions) {
    odds[action] = worst_harm[action] == least ? 1 : rash_odds;
    total += odds[action];
  }
  for (float& share : odds) share /= total;
  return odds;
}

}  // namespace

CrowdPlanner::CrowdPlanner(const CrowdSettings& settings)
    : settings_(settings), scratch_(settings.turns) {}

PerAction<float> CrowdPlanner::rate_moves(const View& view, Seat seat) {
  const std::vector<Seat> rivals = rivals_of(view, seat);
  View alone = encounter_with(rivals.front(), view, seat);
  alone.tanks[1].out = view.turn;
  nodes_.clear();
  Place roots{grow(alone, settings_.turns)};
  trees_ = 1;
  for (const Seat rival : rivals | std::views::take(most_rivals)) {
    const View encounter = encounter_with(rival, view, seat);
    if (out_of_touch(encounter, settings_.turns)) break;
    roots[trees_++] = grow(encounter, settings_.turns);
  }

  PerAction<float> ratings = rate(roots, settings_.turns);
  for (const Action action : all_actions) {
    const int error = aim_error(view.tanks[seat].pose.after(action), view.tanks[rivals[0]].pose);
    ratings[action] -= settings_.boldness * aim_error_cost * static_cast<float>(error);
  }
  return ratings;
}

int CrowdPlanner::grow(const View& view, int turns) {
  const Tank& rival = view.tanks[1];
  // If the rival cannot touch us, one of its moves stands for all.
  const bool matters = !rival.out && !out_of_touch(view, turns);
  const auto replies = std::span(all_actions).first(matters ? all_actions.size() : 1);
  Node node;
  PerAction<PerAction<float>> worths{};
  PerAction<int> worst_harm{};
  View& next = scratch_[turns - 1];
  for (const Action ours : all_actions) {
    for (const Action theirs : replies) {
      next = view;
      if (!matters) next.tanks[1].out = view.turn;
      resolve(next, {ours, theirs});
      worths[ours][theirs] = our_worth(view, next);
      if (next.tanks[0].life < view.tanks[0].life) worths[ours][theirs] -= settings_.dread;
      if (matters) worths[ours][theirs] += settings_.boldness * harm_done(view, next);
      worst_harm[theirs] = std::max(worst_harm[theirs], rival.life - next.tanks[1].life);
      node.next[ours][theirs] = turns == 1 || next.tanks[0].out ? none : grow(next, turns - 1);
    }
  }
  node.odds = matters ? odds_from(worst_harm, settings_.rash_odds) : PerAction<float>{{1, 0, 0}};
  for (const Action ours : all_actions) {
    for (const Action theirs : replies)
      node.worth[ours] += node.odds[theirs] * worths[ours][theirs];
  }
  nodes_.push_back(node);
  return static_cast<int>(nodes_.size()) - 1;
}

PerAction<float> CrowdPlanner::rate(const Place& place, int turns) const {
  PerAction<float> ratings{};
  for (const Action ours : all_actions) {
    const float alone = nodes_[place[0]].worth[ours];
    ratings[ours] = alone;
    for (int tree = 1; tree < trees_; ++tree)
      ratings[ours] += nodes_[place[tree]].worth[ours] - alone;
    if (turns > 1) ratings[ours] += later_share * follow(place, ours, 0, turns - 1);
  }
  return ratings;
}

// Steps on in `tree` and those after it, in every way that their rivals can move.
float CrowdPlanner::follow(Place place, Action ours, int tree, int turns) const {
  if (tree == trees_) return std::ranges::max(rate(place, turns));
  const Node& node = nodes_[place[tree]];
  float mean = 0;
  for (const Action theirs : all_actions) {
    if (node.odds[theirs] == 0) continue;
    place[tree] = node.next[ours][theirs];
    if (place[tree] != none) mean += node.odds[theirs] * follow(place, ours, tree + 1, turns);
  }
  return mean;
}

}  // namespace parlor::tankwar::ai
