// One game among entrants.
#pragma once

#include "client/bot/arena/entrant.hpp"
#include "client/bot/arena/stats.hpp"
#include "protocol/state.hpp"

namespace parlor::arena {

struct Bout {
  AnySetup setup;                       // With a seed.
  std::vector<const Entrant*> seats{};  // As many as the game allows.
  Random::Key key{};                    // For the built-in bots' own draws.
  bool keep_frames = false;

  AnyGame game() const { return all_games[setup.index()]; }
  bot::AnyStrategy strategy(Seat seat) const {
    return seats[seat]->strategy(game(), Random(key, seat));
  }
};

// Why a program forfeited.
struct Failure {
  Seat seat = 0;
  std::string kind;   // One of the words in docs/arena.md.
  int turn = 0;       // From 1, or 0 before the game began.
  std::string cause;  // A few lines, safe to print, with no newline at the end.

  static void fields(auto& f, auto& m) {
    f("seat", m.seat, json::a_seat);
    f("kind", m.kind);
    f("turn", m.turn);
    f("cause", m.cause);
  }
};

struct BoutRecord {
  PlacedResult result;  // Programs that failed come last.
  std::string ending;   // The result's reason, or something more telling.
  int turns = 0;
  std::vector<MoveTimes> times{};      // By seat.
  std::vector<reply::Frame> frames{};  // If they were asked for, or a program failed.
  std::vector<Failure> failures{};
  std::vector<std::string> output{};  // By seat: what a program wrote, bounded but not cleaned.

  // Fills in the result, the ending and the turns from the state that has the result.
  void close(const reply::State& last);
};

// Plays any bout, and needs no server. Several threads may call it at once.
BoutRecord play_bout(const Bout& bout);
// Why a program cannot even take a seat, if it cannot. `setup` needs no seed.
std::optional<Failure> try_out(const Entrant& entrant, const AnySetup& setup);

}  // namespace parlor::arena
