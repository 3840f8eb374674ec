// Four people at four machines, with the real client, and nobody types an address.
#include <list>

#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {
namespace {

struct Guest {
  Guest(const Switch& network, int number)
      : machine(network, number + 2),
        terminal(machine.home(),
                 machine.inside({program("parlor"), "--name", "Guest " + std::to_string(number)})) {
  }
  Machine machine;
  Terminal terminal;
};

struct Party {
  Party() {
    for (int number = 0; number < 4; ++number) {
      Terminal& terminal = guests.emplace_back(network, number).terminal;
      terminal.expect("Play a bot");
      terminal.type("j");
      terminal.expect("The den");
      terminal.type(keys::enter);
    }
  }

  void gather(const std::string& game, int seats, const std::string& options) {
    host.send(R"({"type":"create","watch":true,"game":")" + game +
              R"(","options":{"pace":0,"turn_seconds":1,"players":)" + std::to_string(seats) +
              options + "}}");
    const std::string code = host.expect<reply::Joined>().match;
    int arrived = 0;
    for (Guest& guest : guests) {
      guest.terminal.expect(code);
      guest.terminal.type(arrived++ < seats ? keys::enter : "w");
      guest.terminal.expect("Table " + code);
    }
    host.send(request::Start{});
  }

  // Each presses `key` when it is their turn. The second guest's link is cut for five seconds.
  void play(const std::string& key) {
    const Machine& unlucky = std::next(guests.begin())->machine;
    std::optional<std::chrono::steady_clock::time_point> mend_at;
    for (auto state = host.expect<reply::State>(); !state.result || mend_at;) {
      const auto now = std::chrono::steady_clock::now();
      if (state.seq == 2 && !mend_at) {
        unlucky.lose_packets(100);
        mend_at = now + 5s;
      } else if (mend_at && now > *mend_at) {
        unlucky.lose_packets(0);
        mend_at.reset();
      }
      Seat seat = 0;
      for (Guest& guest : guests) {
        while (guest.terminal.read(3ms)) {
        }
        if (state.waiting.contains(seat++)) guest.terminal.type(key);
      }
      if (!state.result) state = host.expect<reply::State>();
    }
  }

  Switch network;
  Machine den{network, 1};
  std::unique_ptr<platform::Child> server = den.start_server({"--name", "The den"});
  Peer host{{den.address()}, "Host"};
  std::list<Guest> guests;
};

TEST_CASE("Four clients find a server and finish each game, through a cut link") {
  const auto [game, seats, options, key] =
      GENERATE(table<std::string, int, std::string, std::string>({
          {"tankwar", 2, R"(,"life":15)", "a"},
          {"chutes", 4,
           R"(,"variant":"classic","seed":1,"jumps":[[20,95],[21,96],[22,97],[23,98]])", " "},
          {"zapper", 4, R"(,"bugs":5)", "0 0\r"},
      }));
  CAPTURE(game);
  Party party;
  party.gather(game, seats, options);
  party.play(key);
  for (Guest& guest : party.guests) {
    guest.terminal.expect("[ Leaderboard ]");  // Offered with the result.
    CHECK_THAT(guest.terminal.screen(), !has("rejoin"));
  }
}

}  // namespace
}  // namespace parlor::test
