// What somebody learns who records all that crosses the switch.
#include <thread>

#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <poll.h>

#include "platform/hex.hpp"
#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {
namespace {

class Capture {
 public:
  explicit Capture(const Switch& network) {
    shell("ip link set " + network.name() + " promisc on");  // Or it shows only its own frames.
    sockaddr_ll bridge{};
    bridge.sll_family = AF_PACKET;
    bridge.sll_protocol = htons(ETH_P_ALL);
    bridge.sll_ifindex = static_cast<int>(::if_nametoindex(network.name().c_str()));
    REQUIRE(bridge.sll_ifindex != 0);
    REQUIRE(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&bridge), sizeof bridge) == 0);
    reader_ = std::jthread([this](const std::stop_token& stop) { record(stop); });
  }

  std::string finish() {
    reader_ = {};
    return frames_;
  }

 private:
  void record(const std::stop_token& stop) {
    std::string frame(1 << 17, '\0');
    pollfd readable{socket_.get(), POLLIN, 0};
    for (;;) {
      if (::poll(&readable, 1, 50) == 1) {
        const auto size = ::recv(socket_.get(), frame.data(), frame.size(), 0);
        if (size > 0) frames_.append(frame, 0, static_cast<std::size_t>(size));
      } else if (stop.stop_requested()) {
        return;
      }
    }
  }

  platform::Descriptor socket_{::socket(AF_PACKET, SOCK_RAW, 0)};
  std::string frames_;
  std::jthread reader_;
};

std::string bytes_of(const std::string& key) {
  std::array<unsigned char, 32> bytes{};
  REQUIRE(platform::from_hex(key, bytes));
  return {bytes.begin(), bytes.end()};
}

Peer connect_in_plain(const Device& device, const Address& address) {
  Peer peer(address);
  peer.send(request::Challenge{});
  const auto challenge = peer.expect<reply::Challenge>();
  const sign_in::Statement statement{challenge.fingerprint, "", challenge.nonce,
                                     device.key.public_key(), device.name};
  peer.send(request::Hello{.name = device.name,
                           .password = device.password,
                           .key = statement.key,
                           .signature = device.key.sign(statement)});
  peer.expect<reply::Welcome>();
  return peer;
}

void play_out(std::array<Peer, 2>& players) {
  for (bool over = false; !over;) {
    for (const Seat seat : {0, 1}) {
      const auto state = players[seat].expect<reply::State>();
      players[seat].write(simple_answer(encode(state), seat));
      over = state.result.has_value();
    }
  }
}

TEST_CASE("A captured evening shows nothing, where the same in plain text shows everything") {
  const bool encrypted = GENERATE(true, false);
  CAPTURE(encrypted);
  const std::string password = "open sesame, please";
  const std::string bot_name = "Clockwork Charlie";
  const std::string chat = "Meet me by the fridge";
  const Switch network;
  const Machine den(network, 1);
  const Machine workshop(network, 2);
  Capture capture(network);
  const auto server = den.start_server({"--password", password});
  const Address address{den.address()};

  const Device ada{"Ada Lovelace", password};
  const std::string keyless_name = "Bo the keyless";
  const auto connect_ada = [&] {
    return encrypted ? ada.connect(address) : connect_in_plain(ada, address);
  };
  std::array<Peer, 2> players{connect_ada(), Peer(address)};
  if (encrypted) players[1].encrypt();
  players[1].send(request::Hello{.name = keyless_name, .password = password});
  const std::string token = players[1].expect<reply::Welcome>().token;

  players[0].send(
      R"({"type":"create","game":"zapper","options":{"players":3,"pace":0,"turn_seconds":0}})");
  const std::string match = players[0].expect<reply::Joined>().match;
  players[1].send(request::Join{match});
  players[1].expect<reply::Joined>();
  const auto bot = workshop.start({program("parlor-bot"), "--connect", den.address(), "--match",
                                   match, "--name", bot_name, "--password", password});
  while (players[0].expect<reply::Table>().seats[2].presence != Presence::here) {
  }
  const Machine sofa(network, 3);
  const std::string onlooker = "Dee on the sofa";
  Terminal terminal(sofa.home(), sofa.inside({program("parlor"), "--connect", den.address(),
                                              "--name", onlooker, "--password", password}));
  terminal.expect("starting");  // The list of people may name the game before its table is listed.
  terminal.type("w");
  terminal.expect("Watching · Table");
  players[0] = connect_ada();  // The key brings her back to her seat.
  players[0].send(request::Chat{chat});
  CHECK(players[1].expect<reply::Chat>().text == chat);
  terminal.expect(chat);
  players[0].send(request::Start{});
  play_out(players);
  CHECK(bot->wait(patience) == 0);

  const std::string frames = capture.finish();
  const auto shows = [&](const std::string& text) { return frames.contains(text); };
  CHECK(frames.size() > 10'000);
  for (const std::string& text : std::vector<std::string>{
           password, ada.key.public_key(), token, ada.name, keyless_name, bot_name, onlooker, chat,
           R"("type":"move")", R"("type":"state")", R"("type":)"}) {
    CAPTURE(text);
    CHECK(shows(text) == !encrypted);
  }
  for (const std::string& never :
       {ada.key.secret(), bytes_of(ada.key.secret()), bytes_of(ada.key.public_key())}) {
    CHECK_FALSE(shows(never));
  }
}

}  // namespace
}  // namespace parlor::test
