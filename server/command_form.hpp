// How a subcommand is written.
#pragma once

#include <format>

#include "games/game.hpp"

namespace parlor::server {

template <class Action>
struct CommandForm {
  std::string_view name;
  std::optional<Action> action{};
  Range operands{0, 0};
  std::string_view takes = "nothing more";

  bool fits(std::size_t given) const { return operands.contains(static_cast<int>(given)); }
  std::string usage() const { return std::format("{} takes {}", name, takes); }
};

}  // namespace parlor::server
