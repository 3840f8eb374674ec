// Fixed, simple opponents to measure other bots against.
#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::bot {

enum class Baseline : std::uint8_t {
  wanderer,  // Moves at random but keeps to the map.
  dodger,    // Picks at random among the moves that lose least life next turn, at worst.
  seer,      // Is told the other's move, and searches six turns.
  mcts,      // These three are in searchers.hpp.
  sampler,
  maximin,
};

StrategyPtr<TankWar> make_baseline(Baseline baseline, const Random& random);

}  // namespace parlor::bot

template <>
inline constexpr std::array<std::string_view, 6> parlor::json::words<parlor::bot::Baseline>{
    "wanderer", "dodger", "seer", "mcts", "sampler", "maximin"};
