// One game with real programs, which go wrong in every way that a student's might.
#include <csignal>
#include <format>
#include <sstream>

#include "client/bot/arena/bout.hpp"
#include "client/bot/arena/program_output.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

using arena::BoutRecord;
using arena::Entrant;

// It drives in circles. `first` runs before it connects, and `third` in its third turn.
constexpr std::string_view circling_bot = R"py(
import json, os, socket, sys, time
flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
def call(flags):
    host, port = flags["--connect"].split(":")
    return socket.create_connection((host, int(port)))
def send(**message): server.sendall(json.dumps(message).encode() + b"\n")
def sit(flags):
    send(type="hello", protocol=1, name=flags["--name"])
    send(type="join", match=flags["--match"])
def wait_for(name):
    while not os.path.exists(name): time.sleep(0.01)
{}
server = call(flags)
sit(flags)
for message in map(json.loads, server.makefile()):
    if message["type"] == "joined": seat = message["seat"]
    if message["type"] == "state" and seat in message["waiting"]:
        action = "right"
        if message["view"]["turn"] == 2: {}
        send(type="move", action=action)
)py";

// Leaves an orphan in a session of its own, a child in another, and a plain child.
constexpr std::string_view forks_three_ways = R"py(
def linger():
    with open("pids", "a") as pids: print(os.getpid(), file=pids)
    time.sleep(60); os._exit(0)
if os.fork() == 0:
    os.setsid()
    os._exit(0) if os.fork() else linger()
if os.fork() == 0: os.setsid(); linger()
if os.fork() == 0: linger()
wait_for("pids")
while len(open("pids").readlines()) < 3: time.sleep(0.01)
with open("pids", "a") as pids: print(os.getpid(), file=pids)
open("forked", "w")
)py";

Entrant scripted_entrant(const Scratch& home, const std::string& name, std::string_view third,
                         std::string_view first = "") {
  platform::write_file(home / name, std::format(circling_bot, first, third));
  return {name, arena::Program{std::format("python3 {}", name), home.path()}};
}

template <Game G = TankWar>
BoutRecord bout_among(const std::vector<Entrant>& entrants, double turn_seconds = 30) {
  Setup<G> setup;
  setup.table = {.turn_seconds = turn_seconds, .seed = 1};
  arena::Bout bout{.setup = setup};
  for (const Entrant& entrant : entrants) bout.seats.push_back(&entrant);
  return arena::play_bout(bout);
}

Entrant easy_entrant() { return {"easy", Level::easy}; }
Entrant command_entrant(const std::string& command) { return {"own", arena::Program{command}}; }

int living_among(const Path& file) {
  std::istringstream pids(contents(file));
  int living = 0;
  for (int pid = 0; pids >> pid;) living += ::kill(pid, 0) == 0 ? 1 : 0;
  return living;
}

}  // namespace

TEST_CASE("A program that fails in play is told why, and loses", "[referee]") {
  const auto [fault, kind, cause] = GENERATE(table<std::string, std::string, std::string>({
      {R"(message["vue"])", "crashed", "KeyError: 'vue'"},
      {R"(print("\x1b[2Jbye"); sys.exit(3))", "crashed",
       "status 3.\nThe end of its output:\n  ?[2Jbye"},
      {"os.kill(os.getpid(), 11)", "crashed", "Segmentation fault"},
      {"break", "disconnected", "status 0"},
      {"server.shutdown(2); time.sleep(60)", "disconnected", "closed its connection"},
      {R"(action = "straight")", "refused", R"("action": "straight")"},
      {R"(server.sendall(b"left\n"); continue)", "refused", "It had sent: left"},
      {R"(send(type="quit"); continue)", "quit", "quit"},
      {R"([print("x" * 9999) for _ in range(3000)])", "flooded", "16 MiB"},
      {R"([send(type="ping") for _ in range(2000)])", "flooded", "1000 messages"},
      {R"(hoard = b"x" * (1100 << 20); time.sleep(60))", "too_big", "1024 MiB"},
      {R"(os.system("for n in $(seq 70); do sleep 60 & done; wait"))", "too_big", "64 processes"},
  }));
  CAPTURE(fault);
  const Scratch home;
  const BoutRecord record = bout_among({scripted_entrant(home, "a.py", fault), easy_entrant()});
  REQUIRE(record.failures.size() == 1);
  CHECK(record.failures[0].kind == kind);
  CHECK(record.failures[0].turn == 3);
  CHECK_THAT(record.failures[0].cause, has(cause));
  CHECK(record.ending == kind);
  CHECK(record.result.winners == Seats::only(1));
  CHECK(record.result.places == std::vector{2, 1});
  CHECK(record.frames.back().result == record.result);
  CHECK(record.output[0].size() < 66'000);
}

TEST_CASE("A program may correct a refused move", "[referee]") {
  const Scratch home;
  const std::string both =
      R"(server.sendall(b'{"type":"move"}\n{"type":"move","action":"left"}\n'); continue)";
  const BoutRecord record = bout_among({scripted_entrant(home, "a.py", both), easy_entrant()});
  CHECK(record.failures.empty());
  CHECK(record.frames.empty());
}

TEST_CASE("Programs that fail on the same turn draw", "[referee]") {
  const Scratch home;
  const BoutRecord record =
      bout_among({scripted_entrant(home, "a.py", "sys.exit(1)"),
                  scripted_entrant(home, "b.py", R"(print("thinking"); time.sleep(60))")},
                 2);
  REQUIRE(record.failures.size() == 2);
  CHECK(record.failures[1].kind == "too_slow");
  CHECK_THAT(record.failures[1].cause, has("thinking"));
  CHECK(record.result.winners.empty());
  CHECK(record.result.places == std::vector{1, 1});
}

TEST_CASE("At a larger table the failed come last, and the others play on", "[referee]") {
  const Scratch home;
  const BoutRecord tanks = bout_among({scripted_entrant(home, "a.py", "sys.exit(1)"),
                                       easy_entrant(), command_entrant("false"), easy_entrant()});
  CHECK(tanks.result.places[0] == 3);
  CHECK(tanks.result.places[2] == 4);
  CHECK(tanks.turns > 3);

  // parlor-bot speaks TLS.
  const std::vector three{command_entrant("false"), easy_entrant(),
                          command_entrant(std::format("'{}'", program("parlor-bot").string()))};
  for (const BoutRecord& record : {bout_among<Chutes>(three), bout_among<Zapper>(three)}) {
    CHECK(record.failures.size() == 1);
    CHECK(record.result.places[0] == 3);
    CHECK(record.turns > 3);
  }
  for (const BoutRecord& record :
       {bout_among<Chutes>({three[0], three[1]}), bout_among<Zapper>({three[0], three[1]})}) {
    CHECK(record.result.winners == Seats::only(1));
    CHECK(record.ending == "exited");
  }
}

TEST_CASE("A try-out tells whether a program can take a seat", "[referee]") {
  const Scratch home;
  const auto verdict = [](const Entrant& entrant) {
    const auto failure = arena::try_out(entrant, Setup<TankWar>{});
    return failure ? std::format("{}: {}", failure->kind, failure->cause) : "plays";
  };
  CHECK(verdict(scripted_entrant(home, "a.py", "pass")) == "plays");
  CHECK_THAT(verdict(command_entrant("python3 missing.py")), has("exited") && has("missing.py"));
  CHECK_THAT(verdict({"lost", arena::Program{"true", home / "none"}}), has("No such file"));
  CHECK_THAT(verdict(scripted_entrant(home, "b.py", "pass", R"(flags["--match"] = "K7QD")")),
             has("refused") && has("--match"));
}

TEST_CASE("A program that knows another's port and code cannot take its seat", "[referee]") {
  const Scratch home;
  const BoutRecord record = bout_among({scripted_entrant(home, "owner.py", "pass", R"(
with open("draft", "w") as file: json.dump(flags, file)
os.rename("draft", "flags")
wait_for("tried"))"),
                                        scripted_entrant(home, "rival.py", "pass", R"(
wait_for("flags")
theirs = json.load(open("flags"))
try:
    server = call(theirs)
    sit(theirs)
    print(server.recv(999).decode() or "shut out")
except ConnectionError: print("shut out")
open("tried", "w"))")});
  CHECK(record.output[1] == "shut out\n");
  CHECK(record.failures.empty());
}

TEST_CASE("Nothing that a program started outlives its game", "[referee]") {
  const Scratch home;
  const BoutRecord record =
      bout_among({scripted_entrant(home, "a.py", GENERATE("pass", "os._exit(1)"), forks_three_ways),
                  easy_entrant()});
  CHECK(record.turns >= 2);
  CHECK(living_among(home / "pids") == 0);
}

TEST_CASE("Nothing that a program started outlives a killed arena", "[referee]") {
  const Scratch home;
  scripted_entrant(home, "a.py", "pass", std::format("{}\ntime.sleep(60)", forks_three_ways));
  const platform::Child arena(
      {{program("parlor-bot"), "arena", "--jobs", "1", "--program",
        std::format("cd '{}' && python3 a.py", home.path().string()), "easy"}});
  REQUIRE(eventually([&] { return exists(home / "forked"); }));
  CHECK(living_among(home / "pids") == 4);
  ::kill(-arena.pid(), SIGKILL);
  CHECK(eventually([&] { return living_among(home / "pids") == 0; }));
}

TEST_CASE("A program's output keeps its start and its end", "[referee]") {
  arena::ProgramOutput output;
  output.add("first\n");
  output.add(std::string(100'000, 'x'));
  output.add("\n\tlast\r\n");
  CHECK(output.text().starts_with("first\n"));
  CHECK_THAT(output.text(), has("[34478 bytes left out]"));
  CHECK(output.last_lines().ends_with("xx...\n   last"));
}

}  // namespace parlor::test
