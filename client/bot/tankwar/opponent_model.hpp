// Learns how the other tank chooses, from the moves that it has made in this game.
#pragma once

#include <deque>

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {

// A multinomial logit. Each move has traits, such as "risks a hit" or "turns left"; the opponent
// has a liking for each trait, and picks a move with odds of e to the sum of those likings.
class OpponentModel {
 public:
  OpponentModel();

  // `outcomes` are those of `position`, and `previous` is their move before it.
  PerAction<float> predict(const SearchPosition& position, const Outcomes& outcomes,
                           Action previous) const;
  void learn(const SearchPosition& position, Action previous, Action chosen);

 private:
  enum Trait : std::uint8_t {
    gets_hurt,   // Whatever we do.
    risks_hurt,  // More than it has to.
    risks_crash,
    goes_straight,
    turns_left,
    repeats_turn,
    reverses_turn,
    closes_in,
    takes_aim,
    heads_inward,
    trait_count
  };
  using Traits = std::array<float, trait_count>;
  struct ObservedMove {
    PerAction<Traits> options;
    Action chosen;
  };

  static PerAction<Traits> traits_of(const SearchPosition& position, const Outcomes& outcomes,
                                     Action previous);
  static Traits first_guess();
  PerAction<float> odds(const PerAction<Traits>& options) const;
  void refit();

  Traits likings_;
  std::deque<ObservedMove> seen_;
};

}  // namespace parlor::tankwar::ai
