// The list of games.
#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <variant>

#include "games/chutes/rules.hpp"
#include "games/tankwar/rules.hpp"
#include "games/zapper/rules.hpp"

namespace parlor {

// Holds an Of<G> for one of the games.
template <template <class> class Of>
using PerGame = std::variant<Of<TankWar>, Of<Chutes>, Of<Zapper>>;

template <class G>
using Itself = G;
template <class G>
using ViewOf = typename G::View;
template <class G>
using OptionsOf = typename G::Options;

// Names one game. Visit it to get at that game's types.
using AnyGame = PerGame<Itself>;
using AnyView = PerGame<ViewOf>;

inline constexpr auto all_games = []<std::size_t... I>(std::index_sequence<I...>) {
  return std::array{AnyGame(std::in_place_index<I>)...};
}(std::make_index_sequence<std::variant_size_v<AnyGame>>());

constexpr std::string_view name_of(const AnyGame& game) {
  return std::visit([]<Game G>(G) { return G::name; }, game);
}

constexpr std::string_view title_of(const AnyGame& game) {
  return std::visit([]<Game G>(G) { return G::title; }, game);
}

constexpr int version_of(const AnyGame& game) {
  return std::visit([]<Game G>(G) { return G::version; }, game);
}

constexpr Range players_of(const AnyGame& game) {
  return std::visit([]<Game G>(G) { return G::players; }, game);
}

constexpr std::optional<AnyGame> find_game(std::string_view name) {
  for (const auto& game : all_games) {
    if (name_of(game) == name) return game;
  }
  return std::nullopt;
}

}  // namespace parlor
