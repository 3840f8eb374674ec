// Baselines for the duel that search in other ways than `hard` does. Each returns its move.
#pragma once

#include "client/bot/tankwar/position.hpp"
#include "games/random.hpp"

namespace parlor::tankwar::ai {

// Monte Carlo tree search with 30 playouts. At each node the tanks choose separately, by UCB1.
Action tree_search_move(const SearchPosition& position, Random& random);
// No tree: 100 playouts, shared among the three moves.
Action sampled_move(const SearchPosition& position, Random& random);
// Any move that keeps the best lead for three turns against the worst replies.
Action maximin_move(const SearchPosition& position, Random& random);

}  // namespace parlor::tankwar::ai
