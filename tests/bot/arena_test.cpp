#include <fstream>

#include "client/bot/arena/stats.hpp"
#include "protocol/replay_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

Outcome run_arena(const Scratch& home, const std::vector<std::string>& flags) {
  std::vector<std::string> command{program("parlor-bot"), "arena", "--seed", "7"};
  command.insert(command.end(), flags.begin(), flags.end());
  return run(home, command);
}

// The part of the JSON that must repeat: move times do not.
std::string pairs_in(const Outcome& outcome) {
  const std::size_t start = outcome.output.find(R"("pairs")");
  return outcome.output.substr(start, outcome.output.find(R"("bots")") - start);
}

// The example bot with one line changed.
std::string example_with(const Scratch& home, const std::string& instead_of_sleeping) {
  const std::string sleep = R"(time.sleep(message["busy_ms"] / 1000))";
  std::string source = contents(source_file("docs/examples/bot.py"));
  platform::write_file(home / "bot.py",
                       source.replace(source.find(sleep), sleep.size(), instead_of_sleeping));
  return "python3 bot.py";
}

int check_replays(const Path& folder) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    ReplayFile replay(std::make_unique<std::ifstream>(file.path()));
    const int last = replay.header().frames - 1;
    CHECK(replay.frame(last).seq == last);
    CHECK(replay.frame(last).result == replay.header().result);
    const PlacedResult& result = replay.header().result;
    REQUIRE(result.places.size() == 2);
    CHECK(result.places[result.winners.first()] == 1);
    CHECK(result.places[1 - result.winners.first()] == 2);
    ++count;
  }
  return count;
}

}  // namespace

TEST_CASE("Confidence intervals are Wilson's") {
  const auto some = arena::Proportion::of(81, 263);
  CHECK((some.percent == 30.8 && some.low == 25.53 && some.high == 36.62));
  const auto none = arena::Proportion::of(0, 20);
  CHECK((none.low == 0 && none.high == 16.11));
}

TEST_CASE("Move times give the median to within a bucket and the worst exactly") {
  arena::MoveTimes times;
  for (const double ms : {0.0, 0.1, 0.5, 0.7, 1e9}) times.add(ms);
  CHECK((times.median_ms() >= 0.5 && times.median_ms() <= 0.52));
  CHECK(times.worst_ms() == 1e9);
}

TEST_CASE("The arena repeats from a seed with any number of jobs") {
  const Scratch home;
  const auto pairs = [&](const char* jobs, const char* seed) {
    return pairs_in(run_arena(home, {"--json", "--games", "10", "--jobs", jobs, "--seed", seed,
                                     "easy", "wanderer", "dodger"}));
  };
  CHECK(pairs("1", "7") == pairs("3", "7"));
  CHECK(pairs("1", "7") != pairs("1", "8"));
  CHECK_THAT(pairs("1", "7"), has(R"("bot":"wanderer","against":"dodger","games":10)"));
}

TEST_CASE("The arena swaps seats, and keeps the first bot's losses as replays") {
  const Scratch home;
  const Outcome outcome = run_arena(home, {"--game", "zapper", "--games", "4", "--pairs",
                                           "--keep-losses", "lost", "easy", "hard"});
  CHECK_THAT(outcome.output, has("easy  hard     0 (0.0-49.0%)  0 (0.0-49.0%)  4 (51.0-100.0%)"));
  CHECK(check_replays(home / "lost") == 4);

  const auto players = [&](const std::string& game) {
    const Path path = home / ("lost/zapper-seed7-pair1-game" + game + ".replay");
    return ReplayFile(std::make_unique<std::ifstream>(path)).header().players;
  };
  CHECK(players("1") == std::vector<std::string>{"easy", "hard"});
  CHECK(players("2") == std::vector<std::string>{"hard", "easy"});
}

TEST_CASE("The example bot plays whole games") {
  const std::string example = "python3 '" + source_file("docs/examples/bot.py").string() + "'";
  const Outcome outcome = run_arena(Scratch(), {"--games", "2", "--turn-seconds", "30", "--json",
                                                "--program", example, "wanderer"});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(pairs_in(outcome), has(R"("games":2,)"));
  for (const char* forfeit :
       {"exited", "crashed", "refused", "never_joined", "disconnected", "too_slow", "quit"}) {
    CHECK_THAT(outcome.output, !has(forfeit));
  }
}

TEST_CASE("parlor-bot is itself a program for the arena") {
  const Outcome outcome =
      run_arena(Scratch(), {"--game", "chutes", "--games", "2", "--turn-seconds", "30", "--json",
                            "--program", "'" + program("parlor-bot").string() + "'", "easy"});
  CHECK_THAT(outcome.output, has(R"([{"how":"finished","count":2}])"));
}

TEST_CASE("A program that crashes, stalls or quits forfeits that game only") {
  const auto [fault, turn_seconds, ending] = GENERATE(
      table<std::string, std::string, std::string>({{"sys.exit(3)", "30", "crashed"},
                                                    {"time.sleep(600)", "2", "too_slow"},
                                                    {R"(send(type="quit"))", "30", "quit"}}));
  const Scratch home;
  // Only the first run finds no marker.
  const std::string once = R"(
        import os
        if message["seq"] == 1 and not os.path.exists("ran"): open("ran", "w"); )" +
                           fault;
  const Outcome outcome =
      run_arena(home, {"--games", "2", "--jobs", "1", "--json", "--turn-seconds", turn_seconds,
                       "--keep-losses", "lost", "--program", example_with(home, once), "wanderer"});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.output, has(R"({"how":")" + ending + R"(","count":1})"));
  CHECK_THAT(pairs_in(outcome), has(R"("games":2,)"));
  CHECK(check_replays(home / "lost") >= 1);
  CHECK_THAT(contents(home / "lost/tankwar-seed7-pair1-game1.replay"),
             has(R"({"winners":[1],"reason":"forfeit","places":[2,1],"counts_for":[0,1]})"));
}

TEST_CASE("A program that does not start is left out, and the rest go on") {
  const Outcome some = run_arena(Scratch(), {"--games=2", "--program=./missing", "easy", "dodger"});
  CHECK(some.exit_code == 0);
  CHECK_THAT(some.output, has("./missing cannot play, and is left out (exited)"));
  CHECK_THAT(some.output, has("Tank War, 2 games"));
  const Outcome none = run_arena(Scratch(), {"--program=./missing", "easy"});
  CHECK(none.exit_code == 1);
  CHECK_THAT(none.output, has("Too few bots can play"));
}

TEST_CASE("The arena says what is wrong with its command line") {
  const auto [flags, complaint] = GENERATE(table<std::vector<std::string>, std::string>(
      {{{"hard"}, "at least two"},
       {{"hard", "genius"}, "no bot called \"genius\""},
       {{"--game", "zapper", "hard", "dodger"}, "only tankwar"},
       {{"--program", "true", "seer"}, "cannot meet a program"},
       {{"--options", R"({"life":0})"}, "life"},
       {{"--players", "4"}, "at least 4 bots, not 3"},
       {{"--game", "chutes", "--players", "5"}, "from 2 to 4"},
       {{"--game", "chutes", "--blitz"}, "only for tankwar"},
       {{"--compare"}, "exactly 2 bots"},
       {{"--entrants", "nowhere"}, "no folder nowhere"},
       {{"--entrant", " ", "true"}, "a name and a command"},
       {{"--seed", "-1"}, "--seed must be"},
       {{"--options", "{"}, "--options"}}));
  const Outcome outcome = run_arena(Scratch(), flags);
  CHECK(outcome.exit_code == 2);
  CHECK_THAT(outcome.output, has(complaint));
}

}  // namespace parlor::test
