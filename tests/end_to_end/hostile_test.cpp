// One bad client or one bad pipe harms nobody else.
#include <atomic>
#include <format>
#include <thread>

#include <fcntl.h>
#include <sys/socket.h>

#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

constexpr const char* ask_status = "{\"type\":\"status\"}\r\n";

reply::Status status_through(Peer& peer) {
  peer.send(request::Status{});
  return peer.expect<reply::Status>();
}

Path in_proc(Server& server, const std::string& name) {
  return std::format("/proc/{}/{}", server.process().pid(), name);
}

// Returns the seq that it has reached.
int play_turns(Pair& pair, int turns) {
  int seq = 0;
  for (int turn = 0; turn < turns; ++turn) {
    for (const Seat seat : {0, 1}) {
      std::string line;
      while (!is_state(line)) line = pair.peers[seat].read_line().value();
      seq = number_after(line, "seq");
      pair.peers[seat].write(simple_answer(line, seat));
    }
  }
  return seq + 1;
}

TEST_CASE("Messages may come a byte at a time, a thousand at once, or before half a close") {
  const Server server;
  Peer peer(server.address());
  for (const char byte : encode(ClientMessage(request::Hello{.name = "Zoë"}))) {
    peer.write({&byte, 1});
    std::this_thread::sleep_for(1ms);
  }
  CHECK(peer.expect<reply::Welcome>().name == "Zoë");

  std::string thousand;
  for (int count = 0; count < 999; ++count) thousand += ask_status;
  peer.write(thousand + encode(request::Leaderboard{}));
  ::shutdown(peer.socket(), SHUT_WR);
  for (int count = 0; count < 999; ++count) peer.expect<reply::Status>();
  CHECK(peer.expect<reply::Leaderboard>().rows.empty());
  CHECK(peer.closes());
}

TEST_CASE("What is not a Parlor client is told so and closed") {
  const auto [bytes, code] = GENERATE(table<std::string, std::string>({
      {std::string(300'000, 'x'), "limit"},
      {std::string(60'000, '[') + "\n", "bad_message"},
      {std::string("\0\xff\n", 3), "bad_message"},
      {"{\"type\":", "hello_first"},
  }));
  const Server server({"--hello-seconds", code == "hello_first" ? "0.5" : "60"});
  Peer peer(server.address());
  peer.write(bytes);
  CHECK(std::get<reply::Error>(peer.next()).code == code);
  CHECK_FALSE(peer.read_line());
  CHECK(peer.closes());
}

TEST_CASE("A spectator that never reads is dropped, and one that does sees every state") {
  const Server server;
  Pair pair(server.address(), endless_tankwar);
  const bool over_tls = GENERATE(false, true);
  const auto connect = [&](const std::string& name) {
    return over_tls ? Device{name}.connect(server.address()) : Peer(server.address(), name);
  };
  Peer deaf = connect("Deaf");
  Peer keen = connect("Keen");
  for (Peer* peer : {&deaf, &keen}) {
    peer->send(request::Watch{pair.match});
    peer->expect<reply::State>();
  }
  const int small = 4096;
  ::setsockopt(deaf.socket(), SOL_SOCKET, SO_RCVBUF, &small, sizeof small);

  Peer asker(server.address(), "Asker");
  int seen = 0;
  int skipped = 0;
  const auto play_on = [&] {
    for (const int seq = play_turns(pair, 200); seen < seq;) {
      const std::string line = keen.read_line().value();
      if (is_state(line)) skipped += int{number_after(line, "seq") != ++seen};
    }
    return status_through(asker).connections == 3;
  };
  CHECK(eventually(play_on, 3 * patience));
  CHECK(skipped == 0);
}

TEST_CASE("A flood does not starve a match") {
  const Server server;
  std::atomic<bool> done = false;
  std::thread flood([&] {
    std::string junk;
    for (int count = 0; count < 5000; ++count) junk += count % 2 == 0 ? ask_status : "\n{]\n";
    for (int round = 0; !done && round < 2000; ++round) {
      Peer(server.address(), "Flood " + std::to_string(round)).write(junk);
    }
  });
  Pair pair(server.address(), endless_tankwar);
  CHECK(play_turns(pair, 500) == 500);
  done = true;
  flood.join();
}

TEST_CASE("Connections past the limit are turned away") {
  const Server server({"--max-connections", "2"});
  Pair pair(server.address(), create_line("zapper"));
  CHECK(Peer(server.address()).expect<reply::Error>().code == "limit");
  CHECK(pair.play_out().result);
}

TEST_CASE("A bot of the server's that finds it full comes when there is room") {
  const Server server({"--max-connections", "2"});
  Peer ada(server.address(), "Ada");
  Peer bystander(server.address(), "Bob");
  ada.send(create_line("tankwar", R"(,"turn_seconds":0)"));
  ada.write(encode(request::AddBot{Level::easy}) + encode(request::Start{}));
  ada.expect<reply::State>();
  std::this_thread::sleep_for(1s);
  bystander.close();
  ada.send(R"({"type":"move","action":"right"})");
  CHECK(ada.expect<reply::State>().seq == 1);
}

TEST_CASE("Out of descriptors, the server plays on and then accepts again") {
  Server server;
  Pair pair(server.address(), endless_tankwar);
  const auto limit_to = [&](int count) {
    return run(Scratch(), {"prlimit", "--pid", std::to_string(server.process().pid()),
                           std::format("--nofile={}:", count)})
        .exit_code;
  };
  REQUIRE(limit_to(24) == 0);
  std::vector<Peer> crowd;
  crowd.reserve(40);
  for (int count = 0; count < 40; ++count) crowd.emplace_back(server.address());
  const Path log = server.data_dir() / "logs/server.log";
  REQUIRE(eventually([&] { return contents(log).contains("Cannot accept"); }));
  CHECK(play_turns(pair, 100) == 100);
  REQUIRE(limit_to(200) == 0);
  crowd.back().send(request::Hello{.name = "Late"});
  CHECK(crowd.back().expect<reply::Welcome>().name == "Late");
}

TEST_CASE("A stalled log pipe stalls nothing") {
  Server server;
  const platform::Descriptor pipe(::open(in_proc(server, "fd/2").c_str(), O_WRONLY | O_NONBLOCK));
  REQUIRE(pipe);
  while (::write(pipe.get(), "x", 1) == 1) {
  }
  platform::write_file(server.data_dir() / "leaderboards/zapper.csv", "Unreadable\n");
  Pair(server.address(), create_line("zapper"), "First").play_out();
  CHECK(eventually(
      [&] { return contents(server.data_dir() / "logs/server.log").contains("Line 1"); }));
  CHECK(Pair(server.address(), create_line("zapper")).play_out().result);
}

TEST_CASE("A jump of the wall clock moves no deadline", "[faketime]") {
  if (sanitized) return skip("a sanitizer must be the first library loaded.");
  const Scratch scratch;
  const auto set_wall_clock = [&](const char* offset) {
    platform::replace_file(scratch / "offset", offset);
  };
  set_wall_clock("+0d");
  const Server server({}, {"LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1",
                           "FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1",
                           "FAKETIME_TIMESTAMP_FILE=" + (scratch / "offset").string()});
  Pair slow(server.address(), create_line("zapper", R"(,"turn_seconds":3000)"), "Slow");
  Pair quick(server.address(), create_line("zapper", R"(,"turn_seconds":0.05)"), "Quick");
  slow.peers[0].expect<reply::State>();
  for (const char* offset : {"+400d", "-400d"}) {
    set_wall_clock(offset);
    for (int turn = 0; turn < 5; ++turn) CHECK_FALSE(quick.peers[0].expect<reply::State>().result);
  }
  slow.peers[0].send(request::End{});
  CHECK(slow.peers[0].expect<reply::State>().seq == 1);
  slow.peers[0].send(request::History{});
  CHECK(slow.peers[0].expect<reply::History>().rows.at(0).finished_at <
        std::time(nullptr) - 86'400);
}

void abandon_table(const Address& address, const std::string& way, const std::string& name) {
  const std::string create = create_line("chutes", R"(,"seed":1)");
  if (way == "dead link" || way == "everybody quits") {
    Pair pair(address, create, name);
    for (Peer& peer : pair.peers) {
      peer.expect<reply::State>();
      const linger reset{1, 0};
      if (way == "dead link")
        ::setsockopt(peer.socket(), SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
      if (way == "everybody quits") peer.send(request::Quit{});
    }
    return;
  }
  Peer host(address, name);
  host.send(create);
  const std::string match = host.expect<reply::Joined>().match;
  if (way == "never started") Peer(address, name + " B").send(request::Join{match});
}

TEST_CASE("Abandoned tables give back their timers, descriptors and memory", "[memory]") {
  if (sanitized) skip("the check of memory, as a sanitizer holds on to what is freed.");
  Server server({"--return-seconds", "0.5", "--abandon-seconds", "0.5"});
  Peer asker(server.address(), "Asker");
  const auto descriptors = [&] {
    return std::distance(std::filesystem::directory_iterator(in_proc(server, "fd")), {});
  };
  REQUIRE(eventually([&] { return status_through(asker).timers == 0; }));
  const auto descriptors_before = descriptors();
  const auto memory_before = status_through(asker).memory_bytes;
  for (const std::string way : {"never started", "no-show", "dead link", "everybody quits"}) {
    for (int count = 0; count < 1000; ++count) {
      abandon_table(server.address(), way, std::to_string(count));
    }
    CAPTURE(way);
    CHECK(eventually([&] {
      const auto status = status_through(asker);
      return status.tables + status.timers + status.connections == 0 &&
             descriptors() == descriptors_before;
    }));
    // SQLite's cache may grow to 2 MiB, and code is paged in as it is first run.
    if (!sanitized) CHECK(status_through(asker).memory_bytes < memory_before + (5 << 20));
  }
}

}  // namespace
}  // namespace parlor::test
