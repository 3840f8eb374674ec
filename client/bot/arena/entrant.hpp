#pragma once

#include "client/bot/tankwar/baselines.hpp"
#include "platform/files.hpp"

namespace parlor::arena {

// A shell command. The arena adds --connect, --match and --name to it.
struct Program {
  std::string command;
  platform::Path folder{};  // Where it runs. Empty for the arena's own.
};

struct Entrant {
  std::string name;
  std::variant<Level, bot::Baseline, Program> kind;

  // A level or a baseline. Throws a Refusal if `game` has none of that name.
  static Entrant built_in(const std::string& name, const AnyGame& game);

  const Program* program() const { return std::get_if<Program>(&kind); }
  bool cheats() const;
  // For a built-in entrant.
  bot::AnyStrategy strategy(const AnyGame& game, const Random& random) const;
};

}  // namespace parlor::arena
