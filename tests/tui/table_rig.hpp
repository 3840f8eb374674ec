// A table of the client, with the test as its server.
#pragma once

#include "client/tui/app/dialog.hpp"
#include "tests/tui/rig.hpp"

namespace parlor::test {

inline tui::TablePlan with_bo() { return {request::Join{"K7QD"}, {{"Bo", 1}}}; }

// Ada at a table with Bo. The real rules play the server's part.
template <Game G>
struct TableFor {
  explicit TableFor(const typename G::Options& options = {},
                    tui::TablePlan plan = {request::Join{"K7QD"}}, bool newcomer = false)
      : rig(newcomer), state{G::set_up(options, 2, random)} {
    table.start = state.view;
    tui::open_table(rig.app, rig.visit(), std::move(plan));
    rig.say(reply::Joined{"K7QD", 0});
    rig.say(table);
  }

  // Bo's link, if the plan brought him to this keyboard.
  void seat_bo_here() {
    rig.say(reply::Welcome{.token = "other", .name = "Bo", .server = ""}, 1);
    rig.say(reply::Joined{"K7QD", 1}, 1);
    table.one_device = true;
    rig.say(table);
    rig.sent(1);
  }

  void publish(const std::vector<typename G::Event>& events = {}) {
    const int busy_ms = static_cast<int>(animation<G>(events).count());
    const auto result = state.result ? std::optional(PlacedResult{*state.result}) : std::nullopt;
    rig.say(reply::State{"K7QD", seq++, G::waiting(state), busy_ms, busy_ms + 10'000,
                         Scene<G>{state.view, events}, result});
    rig.sent();
  }

  void play(Seat seat, const Command<typename G::Move>& command) {
    std::vector<typename G::Event> events;
    G::play(state, seat, command, random, events);
    if (!events.empty()) publish(events);
  }

  Rig rig;
  Random random{1};
  typename G::State state;
  reply::Table table{.match = "K7QD",
                     .phase = Phase::waiting,
                     .seats = {{Presence::here, "Ada"}, {Presence::here, "Bo"}},
                     .host = "Ada",
                     .ranked = true,
                     .turn_seconds = 10,
                     .rematch = {},
                     .start = {}};
  int seq = 0;
};

}  // namespace parlor::test
