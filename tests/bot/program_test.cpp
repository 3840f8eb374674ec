// parlor-bot as a process, against the real server and against one that talks nonsense.
#include <format>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <poll.h>

#include "platform/asio_fwd.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {
namespace {

platform::Launch bot_launch(const Address& server, const std::vector<std::string>& flags,
                            std::vector<std::string> environment = {}) {
  platform::Launch launch{{program("parlor-bot"), "--connect", server.text()},
                          std::move(environment),
                          platform::Output::capture};
  launch.command.insert(launch.command.end(), flags.begin(), flags.end());
  return launch;
}

std::string open_table(Peer& host, const std::string& game, bool watch,
                       const std::string& more_options = "") {
  host.send(std::format(
      R"({{"type":"create","game":"{}","watch":{},"options":{{"players":2,"pace":0,"turn_seconds":0{}}}}})",
      game, watch, more_options));
  return host.expect<reply::Joined>().match;
}

reply::Table wait_for_both(Peer& host) {
  for (;;) {
    auto table = host.expect<reply::Table>();
    if (table.seats[0].presence == Presence::here && table.seats[1].presence == Presence::here) {
      return table;
    }
  }
}

Result wait_for_result(Peer& host) {
  for (;;) {
    if (auto state = host.expect<reply::State>(); state.result) return *state.result;
  }
}

class MockServer {
 public:
  Address address() const { return {"127.0.0.1", acceptor_.local_endpoint().port()}; }

  Peer accept() {
    pollfd caller{acceptor_.native_handle(), POLLIN, 0};
    REQUIRE(::poll(&caller, 1, static_cast<int>(Millis(patience).count())) == 1);
    return Peer(platform::Descriptor(acceptor_.accept().release()));
  }

  // Takes the bot's hello and join.
  Peer seat_bot(Seat seat) {
    Peer bot = accept();
    bot.read_line();
    bot.send(R"({"type":"welcome","protocol":1,"token":"t"})");
    bot.read_line();
    bot.write(encode(ServerMessage(reply::Joined{"K7QD", seat})));
    return bot;
  }

 private:
  asio::io_context io_;
  asio::ip::tcp::acceptor acceptor_{io_, {asio::ip::address_v4::loopback(), 0}};
};

template <class G>
std::string state_line(int seq, const typename G::View& view) {
  reply::State state;
  state.seq = seq;
  state.waiting = Seats::only(0);
  state.scene = Scene<G>{view, {}};
  return encode(ServerMessage(state));
}

// Each is within the protocol's ranges, and none could come from the rules.
std::vector<std::string> nonsense_states() {
  using tankwar::Direction;
  tankwar::View tanks{
      .turn = 1'000'000'000,
      .bounds = {1000, 0},
      .tanks = {{{-5'000'000, 5'000'000}, -100}, {{5'000'000, -5'000'000}, 1'000'000}},
      .bullets = {}};
  tankwar::View hail{.tanks = {{{9, 9}, 1000}, {{9, 9}, 1000}}, .bullets = {}};
  for (int n = 0; n < 5000; ++n) hail.bullets.push_back({{-n, 9, Direction::right}, 1});

  chutes::View trap;
  for (int tile = 50; tile < 62; ++tile) trap.board.jumps.push_back({tile, 111 - tile});
  trap.pawns.assign(2, {.tile = 100, .undos = 1, .rerolls = 0, .moves = {{100, 1}, {3, 99}}});
  trap.roll = chutes::Roll{12, 12};
  chutes::View other_board = trap;
  other_board.board = chutes::classic_board();
  other_board.roll = chutes::Roll{3};

  zapper::View bare;
  bare.players.resize(1);
  return {state_line<TankWar>(0, tanks), state_line<TankWar>(1, hail), state_line<Chutes>(2, trap),
          state_line<Chutes>(3, other_board), state_line<Zapper>(4, bare)};
}

}  // namespace

TEST_CASE("Two nameless bots play each game to its end and exit 0") {
  const std::string game = GENERATE("tankwar", "chutes", "zapper");
  const Server server;
  Peer host(server.address(), "normal bot");
  // A short game's charts are made in time even under a sanitizer.
  const std::string match =
      open_table(host, game, true, game == "tankwar" ? R"(,"shrink_every":4)" : "");
  platform::Child hard(bot_launch(server.address(), {"--match", match, "--level", "hard"}));
  platform::Child normal(bot_launch(server.address(), {"--match", match}));
  const reply::Table table = wait_for_both(host);
  CHECK((table.seats[0].bot && table.seats[1].bot));
  CHECK((table.seats[0].name == "normal bot 2" || table.seats[1].name == "normal bot 2"));

  host.send(request::Start{});
  CHECK(wait_for_result(host).reason != "forfeit");
  CHECK(hard.wait(patience) == 0);
  CHECK(normal.wait(patience) == 0);
}

TEST_CASE("A bot comes back to a server that was killed, and plays on") {
  Server server;
  Peer host(server.address(), "Ada");
  const std::string match = open_table(host, "tankwar", false);
  platform::Child bot(bot_launch(server.address(), {"--match", match}));
  wait_for_both(host);
  host.send(request::Start{});
  host.expect<reply::State>();
  server.kill();
  server.start();

  Peer back(server.address());
  back.send(request::Hello{.name = "Ada", .token = host.token()});
  while (!back.expect<reply::State>().result) back.send(R"({"type":"move","action":"forward"})");
  CHECK(bot.wait(patience) == 0);
  CHECK_THAT(bot.read_line(patience).value(), has("Won"));
}

TEST_CASE("A bot that cannot play says why") {
  const Server server({"--password", "sesame"});
  const auto complaint = [&](const Address& address, const std::string& password) {
    platform::Child bot(bot_launch(address, {"--match", "NONE"}, {"PARLOR_PASSWORD=" + password}));
    CHECK(bot.wait(patience) == 1);
    return bot.read_line(patience).value_or("");
  };
  CHECK_THAT(complaint(server.address(), "wrong"), has("password"));
  CHECK_THAT(complaint(server.address(), "sesame"), has("table"));
  const Address closed = MockServer().address();
  CHECK_THAT(complaint(closed, ""), has("No Parlor server answers"));
}

TEST_CASE("A bot without a match is a usage error") {
  const Outcome outcome = run(Scratch(), {program("parlor-bot")});
  CHECK(outcome.exit_code == 2);
  CHECK_THAT(outcome.output, has("--match"));
}

TEST_CASE("A server's bot says hello with its token, and exits when its lifeline is cut") {
  MockServer server;
  platform::Child bot(
      bot_launch(server.address(), {"--plain", "--lifeline"}, {"PARLOR_TOKEN=abc"}));
  Peer link = server.accept();
  CHECK_THAT(link.read_line().value(), has(R"("token":"abc")"));
  link.send(R"({"type":"welcome","protocol":1,"token":"abc","rejoined":true})");
  bot.close_input();
  CHECK(bot.wait(patience) == 0);
}

TEST_CASE("A bot answers nonsense states, and prints no escape code") {
  MockServer server;
  platform::Child bot(bot_launch(
      server.address(), {"--plain", "--match", "K7QD", "--level", GENERATE("normal", "hard")}));
  Peer link = server.seat_bot(0);
  int seq = 0;
  for (const std::string& line : nonsense_states()) {
    link.write(line);
    CHECK_THAT(link.read_line().value(), has(std::format(R"("seq":{})", seq++)));
  }
  link.send(R"({"type":"error","code":"odd","message":"\u001b[2Jgone"})");
  CHECK(bot.wait(patience) == 1);
  CHECK(bot.read_line(patience) == "parlor-bot: ?[2Jgone");
}

TEST_CASE("A bot whose seat is not at the table sends nothing") {
  MockServer server;
  platform::Child bot(
      bot_launch(server.address(), {"--plain", "--match", "K7QD", "--level", "hard"}));
  Peer link = server.seat_bot(3);
  for (const std::string& line : nonsense_states()) link.write(line);
  link.send(R"({"type":"left","match":"K7QD","reason":"closed"})");
  CHECK(bot.wait(patience) == 0);
  CHECK_FALSE(link.read_line());
}

}  // namespace parlor::test
