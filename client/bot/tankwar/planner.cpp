#include "client/bot/tankwar/planner.hpp"

#include <algorithm>

namespace parlor::tankwar::ai {
namespace {

constexpr float win_worth = 3;
constexpr float loss_worth = -9;
constexpr float lead_worth = 0.5F;
constexpr float life_worth = 0.2F;
// For each turn or cell. They only steer between moves that take and lose the same life.
constexpr float haste_worth = 0.01F;
constexpr float aim_worth = 0.004F;
constexpr float centre_worth = 0.002F;

// Less likely replies are judged as they stand.
constexpr float odds_worth_following = 0.04F;
constexpr int max_depth = 12;
constexpr unsigned memo_bits = 13;

// A draw throws away the turns in which a fallible opponent could still slip. Those run out when
// the map is down to four cells.
float draw_worth(const View& view) {
  const int last_chance = view.shrink_every * (map_size / 2 - 1);
  return -std::clamp(0.07F * static_cast<float>(last_chance - view.turn), 0.2F, 4.0F);
}

}  // namespace

PerAction<float> Planner::rate_moves(const SearchPosition& position, Action previous,
                                     const OpponentModel& habits, const SearchSettings& settings) {
  root_ = &position;
  opponent_ = &habits;
  settings_ = settings;
  // A tank off the map is not worth following.
  hunting_ = inside(position.view.bounds, position.them().pose.cell());
  root_aim_error_ = aim_error(position.us().pose, position.them().pose);
  root_off_centre_ = off_centre(hunting_ ? position.them().pose : position.us().pose);
  memos_.resize(std::size_t{1} << memo_bits);
  scratch_.resize(max_depth);

  effort_left_ = settings.effort;
  PerAction<float> ratings = expect(position, previous, 1);
  int last_cost = 1;
  int next_cost = 10;
  for (int depth = 2; depth <= max_depth && next_cost <= effort_left_; ++depth) {
    ++searches_;
    const int effort_before = effort_left_;
    const PerAction<float> deeper = expect(position, previous, depth);
    if (effort_left_ < 0) break;
    ratings = deeper;
    // Each search grows about as much as the one before it did. On a small map that is little.
    const int cost = effort_before - effort_left_;
    next_cost = cost * cost / last_cost;
    last_cost = cost;
  }
  return ratings;
}

PerAction<float> Planner::expect(const SearchPosition& position, Action previous, int depth) {
  --effort_left_;
  Outcomes& outcomes = scratch_[depth - 1];
  play_all(position, outcomes);
  const PerAction<float> odds = opponent_->predict(position, outcomes, previous);
  PerAction<float> ratings{};
  for (const Action ours : all_actions) {
    for (const Action theirs : all_actions) {
      const SearchPosition& next = outcomes[ours][theirs];
      // A setback is taken at face value, but a gain must be shown to last.
      const bool setback = next.lead() < position.lead();
      const bool follow = depth > 1 && effort_left_ >= 0 && next.fate == Fate::open && !setback &&
                          odds[theirs] > odds_worth_following;
      ratings[ours] += odds[theirs] * (follow ? worth_of(next, depth - 1) : judge(next));
    }
  }
  return ratings;
}

// Below the root their last move is forgotten, so that lines which meet can share a memo.
float Planner::worth_of(const SearchPosition& position, int depth) {
  const std::uint64_t key = position.fingerprint(searches_);
  Memo& memo = memos_[key >> (64 - memo_bits)];
  if (memo.key != key) memo = {key, std::ranges::max(expect(position, Action::forward, depth))};
  return memo.worth;
}

float Planner::judge(const SearchPosition& position) const {
  const auto times = [](float worth, int count) { return worth * static_cast<float>(count); };
  const float delay = times(haste_worth, position.view.turn - root_->view.turn);
  if (position.fate == Fate::won) return win_worth - delay;
  if (position.fate == Fate::lost) return loss_worth + delay;
  // From behind, a draw is a rescue.
  if (position.fate == Fate::drawn) return root_->lead() < 0 ? 0 : draw_worth(root_->view);

  const int lead = position.lead();
  const float life = times(lead_worth, std::clamp(lead, -1, 1)) +
                     times(life_worth, lead - root_->lead()) +
                     times(settings_.boldness, root_->them().life - position.them().life) -
                     (lead < 0 && root_->lead() >= 0 ? settings_.dread : 0);

  const Pose& us = position.us().pose;
  const Pose& them = position.them().pose;
  if (!hunting_) return life + times(centre_worth, root_off_centre_ - off_centre(us));
  return life + times(aim_worth, root_aim_error_ - aim_error(us, them)) +
         times(centre_worth, off_centre(them) - root_off_centre_);
}

}  // namespace parlor::tankwar::ai
