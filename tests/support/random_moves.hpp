#pragma once

#include "protocol/games/all.hpp"

namespace parlor::test {

// Any move that the game's JSON allows, so that a new game needs nothing added here.
template <Game G>
typename G::Move random_move(Random& random) {
  typename G::Move move;
  const auto choose = [&]<class T>(std::string_view, T& field, json::Bounds bounds = {}) {
    if constexpr (std::is_enum_v<T>) bounds.value = {0, json::words<T>.size() - 1};
    field = static_cast<T>(random.between(bounds.value.min, bounds.value.max));
  };
  json::flatten(choose, move);
  return move;
}

}  // namespace parlor::test
