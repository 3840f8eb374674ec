// A tournament run from the command line, for bots that are processes of their own.
#include <format>
#include <set>
#include <sstream>
#include <thread>

#include "platform/system.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {
namespace {

Outcome organise(const Server& server, const std::vector<std::string>& words) {
  std::vector<std::string> command{program("parlor-server"), "--data-dir", server.data_dir(),
                                   "tournament"};
  command.append_range(words);
  return run(Scratch(), command);
}

std::unique_ptr<platform::Child> enter_bot(const Server& server, const std::string& code,
                                           const std::string& name) {
  auto bot = std::make_unique<platform::Child>(
      platform::Launch{{program("parlor-bot"), "--lifeline", "--connect", server.address().text(),
                        "--match", code, "--level", "easy", "--name", name},
                       {},
                       platform::Output::capture});
  REQUIRE(eventually([&] { return organise(server, {"report", code}).output.contains(name); }));
  return bot;
}

TEST_CASE("The tournament subcommand names what is wrong", "[tournament]") {
  const Server server;
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{}, 2, "one of list open"},
      {{"start"}, 2, "the tournament's code"},
      {{"open", "chutes", "ronds=3"}, 2, "ronds=3 is not"},
      {{"open", "chutes", "rounds=0"}, 2, "rounds"},
      {{"open", "chutes", "pace=1.2.3"}, 2, R"("pace" must be a number from 0 to 10)"},
      {{"open", "chutes", "pace=nan"}, 2, R"("pace" must be a number)"},
      {{"open", "chutes", "dice=two"}, 2, "one of: 2d6, 1d12"},
      {{"add-bot", "K7QD", "clever"}, 2, "easy, normal or hard"},
      {{"open", "chess"}, 1, "The game must be"},
      {{"report", "K7QD"}, 1, "no tournament with that code"},
      {{"list"}, 0, "There are no tournaments."},
      {{"open", "chutes", "dice=1d12", "pace=.5", "rounds=03"}, 0, "3 times; one 12-sided die"},
  };
  for (const auto& [words, exit_code, text] : cases) {
    const Outcome outcome = organise(server, words);
    CHECK(outcome.exit_code == exit_code);
    CHECK_THAT(outcome.output, has(text));
  }
}

TEST_CASE("A bot exits when it is removed, or its tournament is stopped", "[tournament]") {
  const Server server;
  const std::string code = organise(server, {"open", "chutes", "swiss"}).output.substr(0, 4);
  const auto ada = enter_bot(server, code, "Ada");
  const auto bob = enter_bot(server, code, "Bob");
  organise(server, {"start", code});
  CHECK_THAT(organise(server, {"pause", code}).output, has("Paused"));
  CHECK_THAT(organise(server, {"remove", code, "Bob"}).output, has("left"));
  CHECK(bob->read_line(patience) == "Left the tournament (removed).");
  CHECK(organise(server, {"stop", code}).exit_code == 0);
  CHECK(ada->wait(patience) == 0);
}

TEST_CASE("Killing the server loses no game of a tournament, and pairs nobody twice",
          "[tournament][kill]") {
  Server server;
  const std::string code =
      organise(server, {"open", "mixed", "league", "pace=0", "bugs=5", "turn_seconds=0"})
          .output.substr(0, 4);
  std::vector<std::unique_ptr<platform::Child>> bots;
  for (const char* name : {"Ada", "Bob", "Cyd", "Dot"})
    bots.push_back(enter_bot(server, code, name));
  organise(server, {"add-bot", code, "easy"});
  REQUIRE(organise(server, {"start", code}).exit_code == 0);

  Random random(16);
  const int kills = std::stoi(platform::environment("PARLOR_KILLS").value_or("8"));
  for (int kill = 0; kill < kills; ++kill) {
    std::this_thread::sleep_for(Millis(random.between(1, 300)));
    server.kill();
    server.start();
  }
  for (const auto& bot : bots) {
    CHECK_THAT(bot->read_line(2 * patience).value_or(""), has("You came"));
    CHECK(bot->wait(patience) == 0);
  }

  Peer eve(server.address(), "Eve");
  eve.send(request::TournamentGames{{0, max_page}, code});
  const auto games = eve.expect<reply::TournamentGames>().rows;
  std::set<std::vector<std::string>> seatings;
  std::set<std::int64_t> replays;
  for (const auto& game : games) {
    CHECK(seatings.insert(game.players).second);
    replays.insert(game.replay.value());
  }
  CHECK(replays.size() == 20);
  eve.send(request::History{{0, 1}});
  CHECK(eve.expect<reply::History>().total == 20);

  std::istringstream report(organise(server, {"report", code}).output);
  for (std::string line; std::getline(report, line);) CHECK(line.size() < 80);
  const std::string csv = organise(server, {"csv", code}).output;
  CHECK(csv.starts_with("rank,name,points"));
  CHECK(std::ranges::count(csv, '\n') == 6);
}

}  // namespace
}  // namespace parlor::test
