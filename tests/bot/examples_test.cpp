// The bots that the manual gives a class, beside parlor-bot, as processes on a real server.
#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

std::vector<std::vector<std::string>> class_bots() {
  return {{"python3", source_file("docs/examples/bot.py")},
          {EXAMPLE_BOT},
          {program("parlor-bot"), "--level", "easy"}};
}

TEST_CASE("The examples and parlor-bot play a tournament through a kill of the server",
          "[examples][kill]") {
  const bool is_crowd = GENERATE(false, true);
  Server server({}, {"PARLOR_PASSWORD=chalk dust"});
  const Scratch home;
  const auto organise = [&](const std::vector<std::string>& words) {
    std::vector<std::string> command{program("parlor-server"), "--data-dir", server.data_dir(),
                                     "tournament"};
    command.append_range(words);
    return run(home, command).output;
  };
  // With no clock, a bot that does not come back or misses a move holds everything up.
  const std::string code =
      organise({"open", "tankwar", is_crowd ? "swiss" : "league", "rounds=4", "pace=0.02",
                "turn_seconds=0", "shrink_every=4", is_crowd ? "players=8" : "players=2"})
          .substr(0, 4);

  std::vector<std::unique_ptr<platform::Child>> bots;
  for (auto command : class_bots()) {
    const std::string name = std::format("Pupil {}", bots.size());
    command.insert(command.end(), {"--connect", server.address().text(), "--match", code, "--name",
                                   name, "--password", "chalk dust"});
    bots.push_back(std::make_unique<platform::Child>(
        platform::Launch{command, home.environment(), platform::Output::capture}));
    REQUIRE(eventually([&] { return organise({"report", code}).contains(name); }));
  }
  for (int added = 0; added < (is_crowd ? 5 : 1); ++added) organise({"add-bot", code, "easy"});
  organise({"start", code});

  CHECK_THAT(bots[0]->read_line(patience).value_or(""), has("Won") || has("Did not win"));
  server.kill();
  for (const auto& bot : bots) REQUIRE(!bot->wait(0ms));
  server.start();

  for (const auto& bot : bots) {
    std::string last;
    while (const auto line = bot->read_line(2 * patience)) last = *line;
    CHECK_THAT(last, has("You "));
    CHECK(bot->wait(patience) == 0);
  }
  const std::string standings = organise({"csv", code});
  CAPTURE(standings);
  for (const char* name : {"Pupil 0", "Pupil 1", "Pupil 2"}) {
    CHECK_THAT(standings, Catch::Matchers::Matches(std::format(R"([\s\S]*,{},[\d.]+,{},[\s\S]*)",
                                                               name, is_crowd ? 4 : 12)));
  }
}

TEST_CASE("The examples and parlor-bot say why they cannot enter", "[examples]") {
  Server server({}, {"PARLOR_PASSWORD=chalk dust"});
  const auto check_refused = [&](const std::string& password, const std::string& cause) {
    for (auto command : class_bots()) {
      command.insert(command.end(), {"--connect", server.address().text(), "--match", "K7QD",
                                     "--password", password});
      const Outcome outcome = run(Scratch(), command);
      CHECK(outcome.exit_code == 1);
      CHECK_THAT(outcome.output, has(cause));
    }
  };
  check_refused("a guess", "password");
  check_refused("chalk dust", "code");
  server.kill();
  check_refused("chalk dust", "127.0.0.1");
}

}  // namespace
}  // namespace parlor::test
