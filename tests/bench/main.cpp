#include <print>

#include "platform/command_line.hpp"
#include "platform/system.hpp"
#include "tests/bench/measure.hpp"

namespace parlor::test {
namespace {

struct Scenario {
  std::string name;
  std::string title;
  bool (*run)();
};

const std::vector<Scenario> scenarios{
    {"turns", "200 matches played flat out, one after another", bench_turns},
    {"visits", "Short matches, from connecting to the leaderboard", bench_visits},
    {"crowd", "9,000 matches at a human pace, for a minute", bench_crowd},
    {"spectators", "One match with 1,000 spectators", bench_spectators},
    {"lobby", "5,000 tables and 1,000 people looking at them", bench_lobby},
    {"sign-ins", "A crowd signs in over TLS at once, while matches run", bench_sign_ins},
    {"people", "A crowd in the lobby", bench_people},
    {"tournament", "A Swiss for bots", bench_tournament},
    {"eight-tanks", "Eight tanks and their spectators", bench_eight_tanks},
    {"classroom", "40 people, each against three hard Chutes bots", bench_classroom},
    {"history", "History", bench_history},
    {"leaderboards", "Leaderboards", bench_leaderboards},
    {"ratings", "Ratings over a million results", bench_ratings},
    {"ratings-10m", "Ratings over ten million results", bench_many_ratings},
    {"migration", "The first start on a directory of version 1.0", bench_migration},
    {"recovery", "Starting after a kill", bench_recovery},
    {"replays", "Seeking in a replay", bench_replays},
    {"pairing", "Pairing a round of a Swiss for 1,000", bench_pairing},
    {"client", "The client", bench_client},
    {"soak", "1,000 matches among misbehaving clients, for ten minutes", soak},
};

int run_scenarios(int argc, char** argv) {
  std::string list;
  for (const Scenario& scenario : scenarios) list += " " + scenario.name;
  platform::CommandLine line("parlor-bench", "Measure the real programs on loopback.",
                             "  tests/bench/run\n  tests/bench/run soak\n");
  std::vector<std::string> chosen;
  line.list("scenario", "SCENARIO", chosen, "Any of" + list + " (default: all but soak)");
  if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
  for (const auto& name : chosen) {
    if (std::ranges::count(scenarios, name, &Scenario::name) == 0) {
      throw std::runtime_error("The scenarios are:" + list);
    }
  }

  platform::raise_descriptor_limit();
  bool clean = true;
  for (const Scenario& scenario : scenarios) {
    if (chosen.empty() ? scenario.name == "soak" : std::ranges::count(chosen, scenario.name) == 0)
      continue;
    std::print("{}\n", scenario.title);
    if (scenario.run()) continue;
    std::print("  FAILED\n");
    clean = false;
  }
  return clean ? 0 : platform::exit_code::failure;
}

}  // namespace
}  // namespace parlor::test

int main(int argc, char** argv) {
  return parlor::platform::run_program("parlor-bench",
                                       [&] { return parlor::test::run_scenarios(argc, argv); });
}
