#include "client/bot/tankwar/opponent_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace parlor::tankwar::ai {
namespace {

constexpr std::size_t choices_remembered = 160;
// How strongly a liking is drawn back to the first guess: one over the prior's variance. Danger
// comes seldom and tells much. A quirk needs many moves to stand out from chance.
constexpr float danger_prior = 0.1F;
constexpr float quirk_prior = 10;

}  // namespace

OpponentModel::OpponentModel() : likings_(first_guess()) {}

// Nearly everyone avoids a wall, and many dodge.
OpponentModel::Traits OpponentModel::first_guess() {
  Traits likings{};
  likings[gets_hurt] = -3;
  likings[risks_hurt] = -2.5F;
  return likings;
}

PerAction<OpponentModel::Traits> OpponentModel::traits_of(const SearchPosition& position,
                                                          const Outcomes& outcomes,
                                                          Action previous) {
  const Pose& us = position.us().pose;
  const Pose& them = position.them().pose;
  PerAction<Traits> options{};
  PerAction<int> worst_harm{};
  for (const Action theirs : all_actions) {
    int hurts = 0;
    bool crashes = false;
    for (const Action ours : all_actions) {
      const SearchPosition& next = outcomes[ours][theirs];
      const int harm = position.them().life - next.them().life;
      worst_harm[theirs] = std::max(worst_harm[theirs], harm);
      hurts += harm > 0 ? 1 : 0;
      crashes |= next.us().pose.cell() == next.them().pose.cell();
    }
    const Pose moved = them.after(theirs);
    const bool turns_twice = theirs != Action::forward && previous != Action::forward;
    Traits& traits = options[theirs];
    traits[gets_hurt] = hurts == 3;
    traits[risks_crash] = crashes;
    traits[goes_straight] = theirs == Action::forward;
    traits[turns_left] = theirs == Action::left;
    traits[repeats_turn] = turns_twice && theirs == previous;
    traits[reverses_turn] = turns_twice && theirs != previous;
    traits[closes_in] = distance(moved, us) < distance(them, us);
    traits[takes_aim] = fires_on(position.view.turn + 1) && aim_error(moved, us) <= 2;
    traits[heads_inward] = off_centre(moved) < off_centre(them);
  }
  const int least_harm = std::ranges::min(worst_harm);
  for (const Action theirs : all_actions) {
    options[theirs][risks_hurt] = worst_harm[theirs] > least_harm;
  }
  return options;
}

PerAction<float> OpponentModel::odds(const PerAction<Traits>& options) const {
  PerAction<float> odds{};
  float total = 0;
  for (const Action action : all_actions) {
    odds[action] = std::exp(
        std::inner_product(likings_.begin(), likings_.end(), options[action].begin(), 0.0F));
    total += odds[action];
  }
  for (float& share : odds) share /= total;
  return odds;
}

PerAction<float> OpponentModel::predict(const SearchPosition& position, const Outcomes& outcomes,
                                        Action previous) const {
  return odds(traits_of(position, outcomes, previous));
}

void OpponentModel::learn(const SearchPosition& position, Action previous, Action chosen) {
  Outcomes outcomes;
  play_all(position, outcomes);
  seen_.push_back({traits_of(position, outcomes, previous), chosen});
  if (seen_.size() > choices_remembered) seen_.pop_front();
  refit();
  refit();
}

// One damped Newton step towards the likings that best explain what we have seen.
void OpponentModel::refit() {
  Traits slope{};
  Traits curve{};
  for (const ObservedMove& choice : seen_) {
    const PerAction<float> expected = odds(choice.options);
    for (std::size_t trait = 0; trait < trait_count; ++trait) {
      float mean = 0;
      for (const Action action : all_actions) {
        mean += expected[action] * choice.options[action][trait];
      }
      slope[trait] += choice.options[choice.chosen][trait] - mean;
      curve[trait] += mean * (1 - mean);
    }
  }
  const Traits guess = first_guess();
  for (std::size_t trait = 0; trait < trait_count; ++trait) {
    const float strength = trait <= risks_hurt ? danger_prior : quirk_prior;
    const float pull = strength * (guess[trait] - likings_[trait]);
    const float step = (slope[trait] + pull) / (curve[trait] + strength);
    // The bounds keep the odds finite whatever the opponent does.
    likings_[trait] = std::clamp(likings_[trait] + std::clamp(step / 2, -1.0F, 1.0F), -8.0F, 8.0F);
  }
}

}  // namespace parlor::tankwar::ai
