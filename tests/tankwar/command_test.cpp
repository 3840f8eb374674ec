// The tankwar command as scripts use it.
#include <csignal>
#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

const std::string usual_start = "0 0 19 19 2 0\n";
// Head on, two cells apart, and both go forward.
const std::string quick_crash = "0 0 2 0 2 0\n0 0\n";

std::vector<std::string> tankwar_command(const Scratch& home, std::vector<std::string> flags) {
  std::filesystem::create_directories(home / "tmp");
  flags.insert(flags.begin(), {"env", "TMPDIR=" + (home / "tmp").string(), program("tankwar")});
  return flags;
}

Outcome tankwar(const Scratch& home, const std::vector<std::string>& flags,
                const std::string& input = "") {
  return run(home, tankwar_command(home, flags), input);
}

std::string last_line(const std::string& text) {
  const std::size_t start = text.rfind('\n', text.size() - 2) + 1;
  return text.substr(start, text.size() - 1 - start);
}

bool is_verdict(const std::string& line) {
  return line == "Tank A wins" || line == "Tank B wins" || line == "Draw";
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

bool prints(platform::Child& child, const std::string& wanted) {
  while (const auto line = child.read_line(patience)) {
    if (line->contains(wanted)) return true;
  }
  return false;
}

void type(platform::Child& child, const std::string& text) {
  REQUIRE(::write(child.input(), text.data(), text.size()) == std::ssize(text));
}

}  // namespace

TEST_CASE("The help names the options and exits 0") {
  const Outcome outcome = tankwar(Scratch(), {GENERATE("-h", "--help")});
  CHECK(outcome.exit_code == 0);
  for (const char* option : {"--log-file", "--mode", "--initial-life"}) {
    CHECK_THAT(outcome.output, has(option));
  }
}

TEST_CASE("A bad option is a usage error") {
  CHECK(tankwar(Scratch(), {GENERATE("--mode=EVE", "-p0", "--initial-life=1000001")}).exit_code ==
        2);
}

TEST_CASE("PVP games end as the rules say") {
  const auto [life, input, turn, verdict] =
      GENERATE(table<std::string, std::string, int, std::string>({
          {"5", quick_crash + "left over", 1, "Draw"},
          {"2", "0 5 4 4 2 3  0 0", 1, "Tank A wins"},
          {"3", "0 0 9 9 0 1" + repeated(" 0 1", 3), 3, "Tank B wins"},
          {"1", "9 9 19 19 right DOWN\nLeft forward", 1, "Tank A wins"},
          {"5",
           "\xEF\xBB\xBF"
           "0 0 2 0 2 0\r\n0\t0\r\n",
           1, "Draw"},
      }));
  const Outcome outcome = tankwar(Scratch(), {"-p", life}, input);
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.output, has("Mode: PVP\n") && !has("not valid"));
  CHECK_THAT(outcome.output, has(std::format("Turn {}\n", turn)));
  CHECK_THAT(outcome.output, !has(std::format("Turn {}\n", turn + 1)));
  CHECK(last_line(outcome.output) == verdict);
}

TEST_CASE("The map shows tanks, bullets and both lives") {
  const std::string output = tankwar(Scratch(), {}, "0 0 19 19 2 2  0 0").output;
  CHECK_THAT(output, has("\n 0   . A>. . . > . . . . . . . . . . . . . .\n"));
  CHECK_THAT(output, has("\n19   . . . . . . . . . . . . . . . . . . . . B>\n"));
  CHECK_THAT(output, has("Tank A: life 5, at (1,0) facing right\n"
                         "Tank B: life 4, at (20,19) facing right, outside the map\n"));
}

TEST_CASE("A bad value is asked for again") {
  const Outcome outcome = tankwar(Scratch(), {}, "20 -1 0 0  0 0  2 0  4 2 0  3 1x \x1b[2J 0 0");
  for (const char* word : {"20", "-1", "4", "3", "1x", "?[2J"}) {
    CHECK_THAT(outcome.output, has(std::format("\"{}\" is not valid", word)));
  }
  CHECK_THAT(outcome.output, has("Tank A is on that cell"));
  CHECK(last_line(outcome.output) == "Draw");
}

TEST_CASE("Input that ends early is an error that says so") {
  const Outcome outcome = tankwar(Scratch(), {}, GENERATE("", "0 0 19", "0 0 19 19 2 0 0 0 1"));
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(last_line(outcome.output), has("tankwar: The input ended early, before Tank "));
}

TEST_CASE("In PVE the bot beats a tank that drives off the map") {
  const Outcome outcome = tankwar(Scratch(), {"--mode=pve"}, usual_start + repeated("0\n", 30));
  CHECK_THAT(outcome.output, has("Mode: PVE\n") && !has("Tank B's move"));
  CHECK(last_line(outcome.output) == "Tank B wins");
}

TEST_CASE("DEMO plays to a result, logs all of it and leaves nothing else behind") {
  const Scratch home;
  const Outcome outcome = tankwar(home, {"-m", "Demo"});
  CHECK(outcome.exit_code == 0);
  CHECK(is_verdict(last_line(outcome.output)));
  CHECK(contents(home / "tankwar.log") == outcome.output);
  CHECK(std::filesystem::is_empty(home / "tmp"));
  CHECK_FALSE(std::filesystem::exists(home / "share"));
}

TEST_CASE("The log goes where it is told, without the prompts") {
  const Scratch home;
  tankwar(home, {"--log-file", "game.txt"}, quick_crash);
  CHECK_THAT(contents(home / "game.txt"), has("The tanks crash at (1,0).") && !has("'s move"));

  const Outcome outcome = tankwar(home, {"-l", "no/such/folder"}, quick_crash);
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(outcome.output, has("Cannot write the log file no/such/folder"));
}

TEST_CASE("It plays on a running server") {
  const Server server;
  const Outcome outcome = tankwar(Scratch(), {"--connect", server.address().text()}, quick_crash);
  CHECK(last_line(outcome.output) == "Draw");
}

TEST_CASE("With a clock, a player who types nothing goes forward") {
  const Scratch home;
  platform::Child child({tankwar_command(home, {"-l", "/dev/null", "--turn-seconds", "0.1"}),
                         home.environment(), platform::Output::capture});
  type(child, "0 0 4 0 2 0\n");
  CHECK(prints(child, "Tank A runs out of time."));
  CHECK(prints(child, "Draw"));
  CHECK(child.wait(patience) == 0);
}

TEST_CASE("An interrupt at a prompt cleans up") {
  const Scratch home;
  platform::Child child({tankwar_command(home, {"-l", "/dev/null", "-m", "PVE"}),
                         home.environment(), platform::Output::capture});
  type(child, usual_start);
  REQUIRE(prints(child, "Tank B: life 5"));
  child.signal(SIGINT);
  CHECK(child.wait(patience) == 128 + SIGINT);
  CHECK(std::filesystem::is_empty(home / "tmp"));
}

}  // namespace parlor::test
