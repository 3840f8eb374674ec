// What is remembered of one game.
#pragma once

#include <string>
#include <vector>

#include "protocol/state.hpp"

namespace parlor::arena {

struct SeatFailure {
  int seat = 0;
  std::string kind;
  int turn = 0;
  std::string cause;

  static void fields(auto& f, auto& m) {
    f("seat", m.seat, json::a_seat);
    f("kind", m.kind);
    f("turn", m.turn);
    f("cause", m.cause);
  }
};

struct GameResult {
  int round = 0;
  std::vector<std::string> players{};   // By seat.
  std::vector<std::string> versions{};  // By seat, from entry_version().
  std::vector<int> places{};            // By seat.
  std::string ending{};
  int turns = 0;
  std::vector<SeatFailure> failures{};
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
