// Three or more tanks, seen as one pair at a time.
#pragma once

#include "client/bot/strategy.hpp"

namespace parlor::tankwar::ai {

// The other tanks that are still on the map, nearest first.
std::vector<Seat> rivals_of(const View& view, Seat seat);

// The game without anybody else, in which `seat` is tank 0. The others' bullets fly on.
View pair_view(const View& view, Seat seat, Seat rival);

// The moves of a careless driver, who still sees the edge of the map and the other tanks. There may
// be none.
std::vector<Action> careless_moves(const View& view, Seat seat);

bool shrinks_within(int turns, const View& view);

// Shows `strategy` the last two tanks of a crowd as a duel, and never asks it without a rival.
bot::StrategyPtr<TankWar> for_any_table(bot::StrategyPtr<TankWar> strategy);

}  // namespace parlor::tankwar::ai
