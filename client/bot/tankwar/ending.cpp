#include "client/bot/tankwar/ending.hpp"

#include <algorithm>

namespace parlor::tankwar::ai {
namespace {

// The map is 4 by 4 after this many.
constexpr int shrinks_before_ending = 8;
constexpr int turns_of_approach = 4;
// With more life the tanks can roam far off the map, and for long after it is gone.
constexpr int most_life_solved = 9;
// Counted in turns played. What a search has found by then is kept for the next move.
constexpr int steps_for_a_try = 50'000;
constexpr std::size_t most_findings = 300'000;
constexpr float odds_worth_solving = 0.005F;

// No game lasts longer.
int turns_left(const SearchPosition& position) {
  const int map_gone = position.view.shrink_every * map_size / 2;
  return std::max(0, map_gone - position.view.turn) + most_life_solved + 1;
}

bool is_solvable(const SearchPosition& position) {
  const View& view = position.view;
  return view.turn >= shrinks_before_ending * view.shrink_every - turns_of_approach &&
         std::max(position.us().life, position.them().life) <= most_life_solved;
}

}  // namespace

std::optional<Action> Ending::best_move(const SearchPosition& position,
                                        const OpponentModel& habits) {
  if (!is_solvable(position) || position.lead() < 0) return std::nullopt;
  if (findings_.size() > most_findings) findings_.clear();
  opponent_ = &habits;
  steps_left_ = steps_for_a_try;
  scratch_.resize(turns_left(position) + 1);

  if (position.lead() == 0) {
    const Choice choice = most_hopeful(position, 0);
    return steps_left_ < 0 ? std::nullopt : choice.move;
  }
  for (const Action ours : inward_first(position.us().pose)) {
    if (move_secures(position, ours, Fate::won, 0)) return ours;
  }
  return std::nullopt;
}

// Only a false state outlasts the scratch.
bool Ending::must_stop(int depth) const { return steps_left_ < 0 || depth >= std::ssize(scratch_); }

bool Ending::move_secures(const SearchPosition& position, Action ours, Fate goal, int depth) {
  if (must_stop(depth)) return false;
  auto& replies = scratch_[depth][ours];
  const int least_lead = goal == Fate::won ? 1 : 0;
  // Most moves fail at once, so every reply gets a glance before any is followed.
  for (const Action theirs : all_actions) {
    --steps_left_;
    SearchPosition& next = replies[theirs];
    position.play(ours, theirs, next);
    if (next.fate == Fate::open && next.lead() < least_lead) return false;
    if (next.fate != Fate::open && next.fate != Fate::won && next.fate != goal) return false;
  }
  return std::ranges::all_of(replies, [&](const SearchPosition& next) {
    return next.fate != Fate::open || secures(next, goal, depth + 1);
  });
}

bool Ending::secures(const SearchPosition& position, Fate goal, int depth) {
  Findings& found = findings_[position.fingerprint(0)];
  std::optional<bool>& known = goal == Fate::won ? found.wins : found.survives;
  if (known) return *known;
  if (found.wins.value_or(false)) return true;
  const bool secured = std::ranges::any_of(inward_first(position.us().pose), [&](Action ours) {
    return move_secures(position, ours, goal, depth);
  });
  // Running out of steps proves nothing.
  if (steps_left_ >= 0) known = secured;
  return secured;
}

Ending::Choice Ending::most_hopeful(const SearchPosition& position, int depth) {
  Outcomes& outcomes = scratch_[depth];
  play_all(position, outcomes);
  steps_left_ -= 9;
  const PerAction<float> odds = opponent_->predict(position, outcomes, Action::forward);
  Choice best;
  for (const Action ours : all_actions) {
    if (!move_secures(position, ours, Fate::drawn, depth)) continue;
    float hope = 0;
    for (const Action theirs : all_actions) {
      const SearchPosition& next = outcomes[ours][theirs];
      if (next.fate == Fate::open && odds[theirs] > odds_worth_solving) {
        hope += odds[theirs] * hope_of(next, depth + 1);
      } else if (next.fate == Fate::won || (next.fate == Fate::open && next.lead() > 0)) {
        hope += odds[theirs];
      }
    }
    if (!best.move || hope > best.hope) best = {ours, hope};
  }
  return best;
}

float Ending::hope_of(const SearchPosition& position, int depth) {
  if (must_stop(depth)) return 0;
  std::optional<float>& known = findings_[position.fingerprint(0)].hope;
  if (known) return *known;
  const bool wins = position.lead() > 0 && secures(position, Fate::won, depth);
  const float hope = wins ? 1 : most_hopeful(position, depth).hope;
  if (steps_left_ >= 0) known = hope;
  return hope;
}

}  // namespace parlor::tankwar::ai
