#include "client/bot/tankwar/planner.hpp"

#include <algorithm>

namespace parlor::tankwar::ai {
namespace {

constexpr float win_worth = 3;
// Below an even game that goes on, in which the opponent may yet slip.
constexpr float draw_worth = -0.7F;
constexpr float lead_worth = 0.5F;
constexpr float life_worth = 0.2F;
// For each cell. They only steer between moves that take and lose the same life.
constexpr float aim_worth = 0.004F;
constexpr float centre_worth = 0.002F;
// Less likely replies are judged as they stand.
constexpr float worth_following = 0.04F;

}  // namespace

PerAction<float> Planner::rate_moves(const Position& position, Action previous,
                                     const Habits& habits, const Outlook& outlook) {
  root_ = &position;
  habits_ = &habits;
  outlook_ = outlook;
  if (std::ssize(scratch_) < outlook.depth) scratch_.resize(outlook.depth);
  return expect(position, previous, outlook.depth);
}

PerAction<float> Planner::expect(const Position& position, Action previous, int depth) {
  Outcomes& outcomes = scratch_[depth - 1];
  play_all(position, outcomes);
  const PerAction<float> odds = habits_->predict(position, outcomes, previous);
  PerAction<float> ratings{};
  for (const Action ours : all_actions) {
    for (const Action theirs : all_actions) {
      const Position& next = outcomes[ours][theirs];
      const bool follow = depth > 1 && next.fate == Fate::open && odds[theirs] > worth_following;
      ratings[ours] +=
          odds[theirs] * (follow ? std::ranges::max(expect(next, theirs, depth - 1)) : judge(next));
    }
  }
  return ratings;
}

float Planner::judge(const Position& position) const {
  // Sooner is better for a win, and later for a loss.
  const float ending =
      win_worth - 0.01F * static_cast<float>(position.view.turn - root_->view.turn);
  if (position.fate == Fate::won) return ending;
  if (position.fate == Fate::lost) return -ending;
  if (position.fate == Fate::drawn) return draw_worth;

  const int lead = position.lead();
  const int dealt = root_->them().life - position.them().life;
  const float life = lead_worth * static_cast<float>(std::clamp(lead, -1, 1)) +
                     life_worth * static_cast<float>(lead - root_->lead()) +
                     outlook_.boldness * static_cast<float>(dealt);

  const Pose& us = position.us().pose;
  const Pose& them = position.them().pose;
  // Measured from the root, so that the terms stay small beside a life however far off a tank is.
  const int aim = aim_error(root_->us().pose, root_->them().pose) - aim_error(us, them);
  const int centre = off_centre(root_->us().pose) - off_centre(us) + off_centre(them) -
                     off_centre(root_->them().pose);
  // A tank off the map is not worth following.
  const bool hunting = inside(root_->view.bounds, root_->them().pose.cell());
  return life + (hunting ? aim_worth * static_cast<float>(aim) : 0) +
         centre_worth * static_cast<float>(centre);
}

}  // namespace parlor::tankwar::ai
