#include "client/bot/arena/entrant.hpp"

#include "client/bot/catalog.hpp"

namespace parlor::arena {

Entrant Entrant::built_in(const std::string& name, const AnyGame& game) {
  if (const auto level = json::from_word<Level>(name)) return {name, *level};
  const auto baseline = json::from_word<bot::Baseline>(name);
  if (!baseline) {
    throw Refusal(code::bad_options,
                  "there is no bot called \"" + name + "\"; name your own with --program");
  }
  if (!std::holds_alternative<TankWar>(game)) {
    throw Refusal(code::bad_options, name + " plays only tankwar");
  }
  return {name, *baseline};
}

bool Entrant::cheats() const {
  const auto* baseline = std::get_if<bot::Baseline>(&kind);
  return baseline != nullptr && *baseline == bot::Baseline::seer;
}

bot::AnyStrategy Entrant::strategy(const AnyGame& game, const Random& random) const {
  if (const auto* level = std::get_if<Level>(&kind)) return bot::strategy_for(game, *level, random);
  return bot::make_baseline(std::get<bot::Baseline>(kind), random);
}

}  // namespace parlor::arena
