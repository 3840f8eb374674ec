// What is remembered of one game.
#pragma once

#include <string>
#include <vector>

#include "client/bot/arena/bout.hpp"

namespace parlor::arena {

struct GameResult {
  int round = 0;
  std::vector<std::string> players{};   // By seat.
  std::vector<std::string> versions{};  // By seat, from entry_version().
  std::vector<int> places{};            // By seat.
  std::string ending{};
  int turns = 0;
  std::vector<Failure> failures{};
  std::string replay{};  // Its file, if one was written.

  static void fields(auto& f, auto& m) {
    f("round", m.round);
    f("players", m.players);
    f("versions", m.versions);
    f("places", m.places);
    f("ending", m.ending);
    f("turns", m.turns);
    f("failures", m.failures);
    f.seats_are(m.players.size());
  }
};

}  // namespace parlor::arena
