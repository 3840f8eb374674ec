// One game between two entrants.
#pragma once

#include "client/bot/arena/entrant.hpp"
#include "client/bot/arena/stats.hpp"
#include "protocol/address.hpp"
#include "protocol/state.hpp"

namespace parlor::arena {

struct Bout {
  AnySetup setup;  // With a seed.
  std::array<const Entrant*, 2> seats{};
  Random::Key key{};  // For the built-in bots' own draws.
  bool keep_frames = false;

  AnyGame game() const { return all_games[setup.index()]; }
  bot::AnyStrategy strategy(Seat seat) const {
    return seats[seat]->strategy(game(), Random(key, seat));
  }
};

struct BoutRecord {
  PlacedResult result;
  std::string ending;  // The result's reason, or something more telling.
  int turns = 0;
  std::array<MoveTimes, 2> times{};
  std::vector<reply::Frame> frames{};

  // Fills in all but the times from the state that has the result.
  void close(const reply::State& last);
};

// On an Engine, with no server. Both entrants must be built in.
BoutRecord play_in_process(const Bout& bout);
// At a table of a real server. A program that crashes, stalls or quits forfeits.
BoutRecord play_on_server(const Bout& bout, const Address& server);

}  // namespace parlor::arena
