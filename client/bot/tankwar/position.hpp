// A game of Tank War as a search sees it: we are always tank 0.
#pragma once

#include <cstdlib>

#include "games/tankwar/rules.hpp"

namespace parlor::tankwar::ai {

enum class Fate : std::uint8_t { open, won, drawn, lost };

struct SearchPosition {
  View view;
  Fate fate = Fate::open;

  // Keeps only the bullets that can still hit a tank.
  static SearchPosition seen_from(Seat seat, const View& view);

  const Tank& us() const { return view.tanks[0]; }
  const Tank& them() const { return view.tanks[1]; }
  // Whoever leads wins by a crash, or by waiting until the map is gone.
  int lead() const { return us().life - them().life; }

  // Overwrites `next`, so that a search reuses its memory. It may be this position.
  void play(Action ours, Action theirs, SearchPosition& next) const;
  // A hash of the position and of whatever else a search's result depends on. Use its top bits.
  std::uint64_t fingerprint(int salt) const;
};

// One value for each action.
template <class T>
struct PerAction : std::array<T, all_actions.size()> {
  T& operator[](Action action) { return this->data()[static_cast<std::size_t>(action)]; }
  const T& operator[](Action action) const {
    return this->data()[static_cast<std::size_t>(action)];
  }
};

// Every way that one turn can go, as [ours][theirs].
using Outcomes = PerAction<PerAction<SearchPosition>>;
void play_all(const SearchPosition& position, Outcomes& outcomes);

inline int distance(const Pose& a, const Pose& b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}
// In cells, from the four at the centre of the map.
inline int off_centre(const Pose& pose) {
  return std::abs(2 * pose.x - starting_map.max) / 2 + std::abs(2 * pose.y - starting_map.max) / 2;
}
// How far `target` is from the middle of a shot that `gun` fired now.
inline int aim_error(const Pose& gun, const Pose& target) {
  return distance(gun.advanced(muzzle_distance + 1), target);
}

// The moves that keep a tank on the map, or failing that head back to it.
std::vector<Action> moves_on_map(const SearchPosition& position, Seat seat = 0);
// Trying the same way first from every position makes lines meet, and then they share a proof.
std::array<Action, 3> inward_first(const Pose& pose);

// The actions with the lowest cost.
std::vector<Action> cheapest(auto cost_of) {
  std::vector<Action> best;
  int lowest = 0;
  for (const Action action : all_actions) {
    const int cost = cost_of(action);
    if (!best.empty() && cost > lowest) continue;
    if (cost < lowest) best.clear();
    best.push_back(action);
    lowest = cost;
  }
  return best;
}

}  // namespace parlor::tankwar::ai
