#include "client/bot/arena/bout.hpp"

#include <algorithm>

namespace parlor::arena {
namespace {

std::string how_destroyed(const Scene<TankWar>& scene) {
  const bool shot = std::ranges::any_of(scene.events, [&](const tankwar::Event& event) {
    const auto* hit = std::get_if<tankwar::Hit>(&event);
    return hit != nullptr && scene.view.tanks[hit->seat].life <= 0;
  });
  return shot ? "gunfire" : "outside";
}

}  // namespace

void BoutRecord::close(const reply::State& last) {
  result = last.result.value();
  turns = std::visit([](const auto& scene) { return scene.view.turn; }, last.scene);
  const auto* tanks = std::get_if<Scene<TankWar>>(&last.scene);
  ending = tanks != nullptr && result.reason == "destroyed" ? how_destroyed(*tanks) : result.reason;
}

}  // namespace parlor::arena
