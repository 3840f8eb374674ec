// The real server, on real sockets.
#include <algorithm>
#include <csignal>
#include <deque>
#include <format>
#include <set>
#include <thread>

#include <sys/resource.h>

#include "platform/command_line.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

Outcome run_server(const Scratch& home, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {program("parlor-server"), "--lifeline"});
  return run(home, flags);  // Its input is empty, so it stops as soon as it has started.
}

TEST_CASE("Two moves sent in the same instant both count") {
  const Server server;
  Pair pair(server.address(), endless_tankwar);
  for (int turn = 0; turn < 200; ++turn) {
    for (Peer& peer : pair.peers) {
      const auto state = peer.expect<reply::State>();
      REQUIRE(state.seq == turn);
      const auto& tanks = std::get<Scene<TankWar>>(state.scene).view.tanks;
      REQUIRE(static_cast<int>(tanks[0].pose.dir) == (202 - turn) % 4);
      REQUIRE(static_cast<int>(tanks[1].pose.dir) == (200 - turn) % 4);
    }
    for (Peer& peer : pair.peers) peer.send(R"({"type":"move","action":"left"})");
  }
}

TEST_CASE("A move around the deadline gives exactly one turn and never carries over") {
  const Server server;
  Pair pair(server.address(), create_line("tankwar", R"(,"turn_seconds":0.03,"life":1000)"));
  Peer& ada = pair.peers[0];
  std::set<int> answered;
  int in_time = 0;
  int late = 0;
  for (int seq = 0; in_time < 5 || late < 5;) {
    REQUIRE(seq < 800);
    const ServerMessage message = ada.next();
    if (const auto* error = std::get_if<reply::Error>(&message)) {
      REQUIRE(error->code == "stale");
      ++late;
    }
    const auto* state = std::get_if<reply::State>(&message);
    if (state == nullptr) continue;
    REQUIRE(state->seq == seq++);
    const std::string line = encode(*state);
    const bool turned = line.contains(R"("seat":0,"action":"right")");
    const bool timed_out = line.contains(R"({"type":"timeout","seat":0})");
    REQUIRE((state->seq == 0 || turned != timed_out));
    REQUIRE((!turned || answered.contains(state->seq - 1)));
    in_time += int{turned};
    if (state->seq % 2 == 1) continue;  // A move that carried over would show in this turn.
    std::this_thread::sleep_for(Millis(24 + state->seq % 14));
    answered.insert(state->seq);
    ada.send(std::format(R"({{"type":"move","action":"right","seq":{}}})", state->seq));
  }
}

TEST_CASE("A signal tells the players and stops cleanly, and the game goes on afterwards") {
  Server server;
  Pair pair(server.address(), create_line("chutes"));
  pair.peers[0].send(request::Roll{});
  pair.peers[0].expect<reply::State>();
  const auto seen = pair.peers[0].expect<reply::State>();
  server.process().signal(GENERATE(SIGINT, SIGTERM));
  CHECK(pair.peers[1].expect<reply::Notice>().code == "shutdown");
  CHECK(pair.peers[1].closes());
  CHECK(server.process().wait(patience) == 0);

  server.start();
  Peer back(server.address());
  back.send(request::Hello{.token = pair.peers[0].token()});
  CHECK(std::get<Scene<Chutes>>(back.expect<reply::State>().scene).view ==
        std::get<Scene<Chutes>>(seen.scene).view);
}

TEST_CASE("A crowd with no seats all hear that the server stops") {
  Server server;
  std::deque<Peer> crowd;
  for (int count = 0; count < 400; ++count) {
    crowd.emplace_back(server.address(), std::to_string(count));
  }
  server.process().signal(SIGTERM);
  CHECK(std::ranges::all_of(crowd, [](Peer& peer) {
    return peer.expect<reply::Notice>().code == "shutdown" && peer.closes();
  }));
  CHECK(server.process().wait(patience) == 0);
}

TEST_CASE("A result is on the leaderboard by the time the server has stopped") {
  Server server;
  Pair(server.address(), create_line("zapper"), "First").play_out();
  Pair(server.address(), create_line("zapper"), "Second").play_out();
  server.process().close_input();
  REQUIRE(server.process().wait(patience) == 0);
  CHECK_THAT(contents(server.data_dir() / "leaderboards/zapper.csv"), has("Second B"));
}

TEST_CASE("More clients than one batch takes are all answered, in order") {
  Server server;
  std::vector<Peer> crowd;
  crowd.reserve(500);
  for (int count = 0; count < 500; ++count) {
    crowd.emplace_back(server.address(), std::to_string(count));
  }
  constexpr int questions = 40;  // Several reads' worth.
  std::string lines;
  for (int offset = 0; offset < questions; ++offset) lines += encode(request::History{{offset, 1}});
  const auto all_ask_at_once = [&](int hanging_up = 0) {
    server.process().signal(SIGSTOP);
    for (Peer& peer : crowd) peer.write(lines);
    for (int count = 0; count < hanging_up; ++count) crowd.pop_back();
    server.process().signal(SIGCONT);
  };

  all_ask_at_once();
  int in_order = 0;
  for (Peer& peer : crowd) {
    for (int offset = 0; offset < questions; ++offset) {
      in_order += int{peer.expect<reply::History>().offset == offset};
    }
  }
  CHECK(in_order == 500 * questions);

  all_ask_at_once(200);
  Peer onlooker(server.address(), "Ada");
  CHECK(eventually([&] {
    onlooker.send(request::Status{});
    return onlooker.expect<reply::Status>().connections == 300;
  }));

  all_ask_at_once();
  server.process().signal(SIGTERM);
  CHECK(server.process().wait(patience) == 0);
}

TEST_CASE("Results are written with or without a second thread, and none stays", "[threads]") {
  if (sanitized) return skip("a sanitizer has threads and a memory layout of its own.");
  rlimit usual{};
  ::getrlimit(RLIMIT_STACK, &usual);
  // A new thread's stack is as large as the limit, and this one fits no address space.
  const rlimit limit{GENERATE_COPY(usual.rlim_cur, rlim_t{1} << 60U), usual.rlim_max};
  if (::setrlimit(RLIMIT_STACK, &limit) != 0) return skip("the stack has a hard limit.");
  Server server;
  ::setrlimit(RLIMIT_STACK, &usual);

  Pair(server.address(), create_line("zapper"), "Ada").play_out();
  const Path csv = server.data_dir() / "leaderboards/zapper.csv";
  REQUIRE(eventually([&] { return std::filesystem::exists(csv); }));
  CHECK_THAT(contents(csv), has("Ada B"));
  const Path threads = std::format("/proc/{}/task", server.process().pid());
  CHECK(eventually(
      [&] { return std::distance(std::filesystem::directory_iterator(threads), {}) == 1; }));
}

TEST_CASE("A server that cannot start says why in one line") {
  const Server other;
  const Scratch home;
  platform::write_file(home / "bad.conf", "# Ours\nport = 7\nprot = 8\n");
  const std::string port = std::to_string(other.address().port);
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"--listen", "127.0.0.1", "--port", port}, 1, "is in use"},
      {{"--listen", "127.0.0.1", "--data-dir", other.data_dir()}, 75, "Another server"},
      {{"--listen", "127.0.0.1", "--data-dir", "/dev/null/x"}, 1, "Cannot make"},
      {{"--listen", "nowhere"}, 1, "--listen must be"},
      {{"--listen", "127.0.0.1", "--port", "65536"}, 2, "from 0 to 65535"},
      {{"--listen", "127.0.0.1", "--config", "bad.conf"}, 2, "line 3"},
      {{"--listen", "127.0.0.1", "--config", "none.conf"}, 2, "no file"},
      {{"status"}, 1, "No server"},
  };
  for (const auto& [flags, exit_code, cause] : cases) {
    const Outcome outcome = run_server(home, flags);
    CHECK(outcome.exit_code == exit_code);
    CHECK_THAT(outcome.output, has(cause));
    CHECK(std::ranges::count(outcome.output, '\n') == 1);
  }
}

TEST_CASE("Settings come from a file, flags win, and the log holds no secret") {
  const Scratch home;
  platform::write_file(home / "server.conf",
                       "\xEF\xBB\xBFName = Den, upstairs # Ours\r\n\r\npassword = \"a # b\"\r\n"
                       "listen = nowhere\r\nMAX_SPECTATORS=0\r\n");
  Server server({"--config", home / "server.conf"});
  Peer peer(server.address());
  peer.send(request::Hello{.name = "Ada", .password = "a # b"});
  const auto welcome = peer.expect<reply::Welcome>();
  CHECK(welcome.server == "Den, upstairs");
  peer.send(R"({"type":"create","game":"zapper","options":{"seed":987654321}})");
  peer.send(request::Start{});
  peer.expect<reply::State>();

  const Outcome status = run_server(home, {"status", "--data-dir", server.data_dir()});
  CHECK_THAT(status.output, has("1 (1 playing)") && has("1 seated") && has("MiB"));
  CHECK_THAT(contents(server.data_dir() / "logs/server.log"),
             has("begins for Ada") && !has(welcome.token) && !has("987654321") && !has("a # b"));
}

TEST_CASE("The settings file in config/ has every setting, at its default") {
  const Scratch home;
  const std::string help = run_server(home, {"--help"}).output;
  std::string settings = contents(source_file("config/server.conf"));
  for (auto at = help.find("\n  --"); at != std::string::npos; at = help.find("\n  --", at + 1)) {
    const std::string name = help.substr(at + 5, help.find(' ', at + 5) - at - 5);
    if (name == "version" || name == "config" || name == "lifeline" || name == "on-demand")
      continue;
    const auto place = settings.find("#" + name + " =");
    REQUIRE(place != std::string::npos);
    settings[place] = ' ';
    const std::string value = help.substr(at + 5 + name.size(), 3);
    if (value != " N " && value != " N\n") continue;
    const auto fallback = help.find_first_of("0123456789", help.find("(default", at));
    CHECK_THAT(settings,
               has(name + " = " + help.substr(fallback, help.find(')', fallback) - fallback)));
  }
  platform::write_file(home / "all.conf", settings);
  CHECK(run_server(home, {"--config", "all.conf", "--listen", "127.0.0.1", "--port", "0"})
            .exit_code == 0);
}

TEST_CASE("Every program has a version, and help with examples") {
  const Scratch home;
  const std::string name = GENERATE("parlor", "parlor-server", "parlor-bot", "tankwar");
  const Outcome help = run(home, {program(name), "--help"});
  CHECK(help.exit_code == 0);
  CHECK_THAT(help.output, has("Examples:\n  "));
  CHECK_THAT(run(home, {program(name), "--version"}).output, has(name + " " + platform::version()));
  CHECK(run(home, {program(name), "--nonsense"}).exit_code == 2);
}

TEST_CASE("The server's own bots play, and come back with it") {
  Server server;
  Peer host(server.address(), "Host");
  host.send(R"({"type":"create","game":"chutes","watch":true,"options":{"pace":0.01}})");
  host.send(request::AddBot{Level::easy});
  host.send(request::AddBot{Level::normal});
  host.send(request::Start{});
  while (host.expect<reply::State>().seq < 3) {
  }
  server.kill();
  server.start();
  Peer back(server.address());
  back.send(request::Hello{.token = host.token()});
  reply::State state;
  while (!state.result) state = back.expect<reply::State>();
  CHECK(state.result->reason == "finished");
}

}  // namespace
}  // namespace parlor::test
