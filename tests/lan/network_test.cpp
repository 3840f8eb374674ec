#include <set>

#include <arpa/inet.h>
#include <poll.h>

#include "protocol/discovery.hpp"
#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

// A server and two bots, each on a machine of its own, and a spectator who hosts.
struct Evening {
  std::array<std::unique_ptr<platform::Child>, 2> seat_bots(const std::string& create) {
    host.send(create);
    const std::string match = host.expect<reply::Joined>().match;
    std::array<std::unique_ptr<platform::Child>, 2> bots;
    for (const Seat seat : {0, 1}) {
      bots[seat] = guests[seat].start(
          {program("parlor-bot"), "--connect", den.address(), "--match", match, "--level", "easy"});
      while (host.expect<reply::Table>().seats[seat].presence != Presence::here) {
      }
    }
    return bots;
  }

  Result watch_to_the_end() {
    for (;;) {
      if (const auto state = host.expect<reply::State>(); state.result) return *state.result;
    }
  }

  Switch network;
  Machine den{network, 1};
  std::array<Machine, 2> guests{{{network, 2}, {network, 3}}};
  std::unique_ptr<platform::Child> server = den.start_server();
  Peer host{{den.address()}, "Host"};
};

TEST_CASE("Games finish between machines that lose a tenth of their packets") {
  Evening evening;
  const auto lose_packets = [&](int percent) {
    for (const Machine* machine : {&evening.den, evening.guests.data(), &evening.guests[1]})
      machine->lose_packets(percent);
  };
  for (
      const std::string options :
      {R"("tankwar","options":{"pace":0,"life":1})", R"("zapper","options":{"pace":0,"players":2})",
       R"("chutes","options":{"pace":0,"variant":"classic","jumps":[[2,90],[3,91],[4,92],[7,93]]})"}) {
    // A client gives up a server that is slow to welcome it, as a few lost packets can make one.
    lose_packets(0);
    auto bots = evening.seat_bots(R"({"type":"create","watch":true,"game":)" + options + "}");
    lose_packets(10);
    evening.host.send(request::Start{});
    CHECK(evening.watch_to_the_end().reason != "expired");
    for (auto& bot : bots) CHECK(bot->wait(2 * patience) == 0);
  }
}

TEST_CASE("A dead link is noticed, and the bot comes back by itself") {
  Evening evening;
  auto bots = evening.seat_bots(
      R"({"type":"create","watch":true,"game":"zapper","options":{"players":2,"turn_seconds":0,"pace":0}})");
  evening.guests[1].lose_packets(100);  // With no clock, the game cannot end without it.
  evening.host.send(request::Start{});
  evening.host.expect<reply::State>();
  CHECK(evening.host.expect<reply::Table>().seats[1].presence == Presence::away);  // Within 30 s.
  evening.guests[1].lose_packets(0);
  CHECK(evening.host.expect<reply::Table>().seats[1].presence == Presence::here);
  CHECK_FALSE(evening.watch_to_the_end().reason.empty());
  for (auto& bot : bots) CHECK(bot->wait(patience) == 0);
}

TEST_CASE("The server tells the host its addresses, and serves IPv4 and IPv6") {
  const Switch network;
  shell("ip address add fd77::1/64 dev switch0 nodad");
  const Scratch home;
  platform::Child server(
      {{program("parlor-server"), "--lifeline", "--max-connections-per-address", "2"},
       home.environment(),
       platform::Output::capture});
  CHECK(server.read_line(patience) == "listening on [::]:7420");
  server.read_line(patience);
  CHECK(server.read_line(patience) == "  parlor --connect 10.77.0.254");
  CHECK(server.read_line(patience) == "  parlor --connect fd77::1");
  std::vector<Peer> peers;
  for (const std::string host : {"127.0.0.1", "::1", "10.77.0.254", "fd77::1"}) {
    for (const std::string number : {"1", "2", "3"})
      peers.emplace_back(Address{host}, host + number);
  }
  CHECK(peers.size() == 12);  // This machine is exempt from the limit.
}

TEST_CASE("The address that friends can reach is shown first") {
  const Switch network;
  const Machine den(network, 1);
  den.shell_inside(
      "ip address flush dev eth0; ip link add docker0 type veth peer name container; "
      "ip link add eth1 type veth peer name cable; ip link add virbr0 type veth peer name guest; "
      "ip link add wlan0 type veth peer name router; "
      "ip address add 172.17.0.1/16 dev docker0; ip address add 10.1.0.1/24 dev eth1; "
      "ip address add 192.168.122.1/24 dev virbr0; ip address add 192.168.1.20/24 dev wlan0; "
      "for one in docker0 eth1 virbr0 guest wlan0 router; do ip link set $one up; done; "
      "for one in virbr0 wlan0; do until ip link show $one | grep -q state.UP; do sleep 0.1; done; "
      "done");
  const auto server = den.start_server();
  server->read_line(patience);
  for (const std::string address : {"192.168.1.20", "192.168.122.1", "10.1.0.1", "172.17.0.1"})
    CHECK(server->read_line(patience) == "  parlor --connect " + address);
}

TEST_CASE("Joining by name gets past addresses that are silent or refuse") {
  const Switch network;
  const Machine silent(network, 1);
  const Machine refusing(network, 2);
  const Machine den(network, 3);
  const auto server = den.start_server();
  silent.lose_packets(100);
  const Scratch home;
  platform::write_file(home / "hosts", "10.77.0.1 den\n10.77.0.2 den\n10.77.0.3 den\n");
  platform::write_file(home / "host.conf", "multi on\n");
  const Outcome outcome =
      run(home, {"unshare", "-m", "sh", "-ec",
                 R"(mount --bind hosts /etc/hosts; RESOLV_HOST_CONF=host.conf exec "$0" "$@")",
                 program("tankwar"), "--mode=DEMO", "--initial-life=1", "--connect=den"});
  CAPTURE(outcome.output);
  CHECK(outcome.exit_code == 0);
}

TEST_CASE("One machine cannot take all the connections") {
  const Switch network;
  const Machine den(network, 1);
  const auto server = den.start_server({"--max-connections-per-address", "2"});
  Pair pair({den.address()}, create_line("zapper"));
  CHECK(Peer({den.address()}).expect<reply::Error>().code == "limit");
  CHECK(pair.play_out().result);
}

// "ADDRESS:PORT NAME" of each answer to one broadcast.
std::multiset<std::string> answers_to(const std::string& question, const std::string& broadcast) {
  const platform::Descriptor socket(::socket(AF_INET, SOCK_DGRAM, 0));
  const int on = 1;
  ::setsockopt(socket.get(), SOL_SOCKET, SO_BROADCAST, &on, sizeof on);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(discovery::port);
  ::inet_pton(AF_INET, broadcast.c_str(), &address.sin_addr);
  auto* any_address = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  REQUIRE(::sendto(socket.get(), question.data(), question.size(), 0, any_address, size) > 0);

  std::multiset<std::string> answers;
  for (pollfd readable{socket.get(), POLLIN, 0}; ::poll(&readable, 1, 1500) == 1;) {
    std::string answer(2000, '\0');
    answer.resize(::recvfrom(socket.get(), answer.data(), answer.size(), 0, any_address, &size));
    REQUIRE(answer.size() <= question.size());
    const auto server = discovery::read_answer(answer).value();
    answers.insert(Address{::inet_ntoa(address.sin_addr), server.port}.text() + " " + server.name);
  }
  return answers;
}

TEST_CASE("Each server answers a broadcast once, on the networks that it serves") {
  const Switch upstairs(0);
  const Switch downstairs(1);
  Machine den(upstairs, 1);
  den.plug_into(downstairs, 1);
  std::vector<std::unique_ptr<platform::Child>> servers;
  for (const auto& [name, listen, port] : {std::array{"All", "::", "7420"},
                                           {"Also", "0.0.0.0", "7421"},
                                           {"Down", "10.77.1.1", "7422"},
                                           {"Private", "127.0.0.1", "7423"}}) {
    servers.push_back(den.start_server(
        {"--name", name, "--listen", listen, "--port", port, "--data-dir", den.home() / name}));
  }
  using Found = std::multiset<std::string>;
  CHECK(answers_to(discovery::question(), "10.77.0.255") ==
        Found{"10.77.0.1:7420 All", "10.77.0.1:7421 Also"});
  CHECK(answers_to(discovery::question(), "10.77.1.255") ==
        Found{"10.77.1.1:7420 All", "10.77.1.1:7421 Also", "10.77.1.1:7422 Down"});
  CHECK(answers_to(R"({"type":"discover","protocol":1})", "10.77.0.255").empty());
}

}  // namespace
}  // namespace parlor::test
