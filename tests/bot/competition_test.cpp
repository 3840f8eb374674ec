#include <format>
#include <ranges>

#include "client/bot/arena/contest.hpp"
#include "client/bot/arena/entries.hpp"
#include "client/bot/arena/standings_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

using Flags = std::vector<std::string>;

Outcome compete(const Scratch& home, const Flags& flags) {
  Flags command{program("parlor-bot"), "arena", "--turn-seconds", "30"};
  command.append_range(flags);
  return run(home, command);
}

void hand_in(const Path& file, const std::string& text) {
  create_directories(file.parent_path());
  platform::write_file(file, text);
}

arena::ArenaPlan plan_of(int entrants, int players, int games) {
  arena::ArenaPlan plan{.setup = {}, .entrants = {}, .players = players, .games = games};
  for (int index = 0; index < entrants; ++index) {
    plan.entrants.push_back({std::format("bot{}", index), Level::easy});
  }
  return plan;
}

std::vector<int> first_entrants(int count) { return {std::from_range, std::views::iota(0, count)}; }

// Of 200 tests of a bot that wins each game with this chance.
int count_verdicts(double chance, arena::Verdict wanted) {
  Random random(5);
  int count = 0;
  for (int trial = 0; trial < 200; ++trial) {
    arena::SequentialTest test;
    while (test.verdict() == arena::Verdict::unclear) {
      const int wins = int{random.fraction() < chance};
      test.add((wins + int{random.fraction() < chance}) / 2.0);
    }
    count += int{test.verdict() == wanted};
  }
  return count;
}

}  // namespace

TEST_CASE("Every entrant has every seat equally often, at any table size") {
  const int players = GENERATE(range(2, 9));
  const int entrants = GENERATE(8, 11);
  const auto plan = plan_of(entrants, players, 2 * players);
  const arena::Schedule schedule(plan, first_entrants(entrants));
  std::map<std::pair<int, Seat>, int> times;
  for (int number = 0; number < schedule.size(); ++number) {
    const auto seats = schedule.at(number).seats;
    CHECK(std::ssize(std::set(std::from_range, seats)) == players);
    for (Seat seat = 0; seat < players; ++seat) ++times[{seats[seat], seat}];
  }
  CHECK(std::ssize(times) == entrants * players);
  CHECK(std::set(std::from_range, times | std::views::values).size() == 1);
}

TEST_CASE("A newcomer to a large table's competition is in every new game") {
  const auto plan = plan_of(10, 4, 12);
  const arena::Schedule before(plan, first_entrants(9));
  const arena::Schedule after(plan, first_entrants(10));
  std::set<std::pair<int, std::vector<int>>> old_games;
  for (int number = 0; number < before.size(); ++number) {
    old_games.emplace(before.at(number).round, before.at(number).seats);
  }
  for (int number = 0; number < after.size(); ++number) {
    const auto [round, seats] = after.at(number);
    CHECK(old_games.contains({round, seats}) != std::ranges::contains(seats, 9));
  }
}

TEST_CASE("The sequential test is right at least 19 times in 20") {
  CHECK(count_verdicts(0.5, arena::Verdict::same) >= 190);
  CHECK(count_verdicts(0.6, arena::Verdict::better) >= 190);
  CHECK(count_verdicts(0.3, arena::Verdict::worse) >= 190);
}

TEST_CASE("Neighbours are told apart only by a gap that chance would not give") {
  const auto [won, lost, close] = GENERATE(table<int, int, bool>(
      {{2, 0, true}, {10, 0, false}, {57, 43, true}, {62, 38, false}, {50, 50, true}}));
  const auto plan = plan_of(2, 2, won + lost);
  arena::Tally tally(plan);
  for (int game = 0; game < won + lost; ++game) {
    tally.add(game, {game, {0, 1}}, {.places = game < won ? std::vector{1, 2} : std::vector{2, 1}});
  }
  CHECK(tally.standings()[0].score.points == won);
  CHECK(tally.standings()[0].close_to_next == close);
}

TEST_CASE("A long name is neither cut nor allowed to widen the standings") {
  auto plan = plan_of(2, 2, 1);
  plan.entrants[0].name = std::string(70, 'n');
  arena::Tally tally(plan);
  tally.add(0, {0, {0, 1}}, {.places = {1, 2}});
  const std::string text = arena::standings_text(tally);
  CHECK_THAT(text, has(plan.entrants[0].name));
  for (const auto line : std::views::split(text, '\n')) CHECK(line.size() <= 80);
}

TEST_CASE("A traceback's marks stay under their code when it is wrapped") {
  const std::string start(79, 'x');
  CHECK(arena::wrapped(start + "a/0\n" + std::string(79, ' ') + "~^~") == start + "\na/0\n~^~\n");
}

TEST_CASE("An entry starts from its run file or its obvious main file") {
  const auto [files, command, problem] = GENERATE(table<Flags, std::string, std::string>(
      {{{"run", "bot.py"}, "sh ./run", ""},
       {{"helper.py", "main.py"}, "python3 ./main.py", ""},
       {{"it's $mine.js", "notes.txt"}, R"(node './it'\''s $mine.js')", ""},
       {{"a.py", "b.py"}, "", "could start from a.py or b.py"},
       {{"a.py", "b.py"}, "", R"(exec python3 ./a.py "$@")"},
       {{"bot.py", "main.py"}, "", "could start from bot.py or main.py"},
       {{"Bot.java"}, "", "Add a file called run"}}));
  const Scratch home;
  for (const auto& file : files) hand_in(home / "class/ada" / file, "");
  const auto entries = arena::entries_in(home / "class", {});
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].entrant.name == "ada");
  CHECK(entries[0].entrant.program()->command == command);
  CHECK_THAT(entries[0].problem, has(problem));
}

TEST_CASE("A program's version follows the files that its command names") {
  const Scratch home;
  const arena::Entrant entrant{
      "ada", arena::Program{std::format("python3 '{}'", (home / "my bot.py").string())}};
  hand_in(home / "my bot.py", "1");
  const std::string version = arena::entry_version(entrant, {});
  hand_in(home / "other.py", "2");
  CHECK(arena::entry_version(entrant, {}) == version);
  hand_in(home / "my bot.py", "3");
  CHECK(arena::entry_version(entrant, {}) != version);
}

TEST_CASE("A kept competition plays again only the games of an entry that changed") {
  const Scratch home;
  const std::string example = contents(source_file("docs/examples/bot.py"));
  hand_in(home / "class/ada/bot.py", example);
  hand_in(home / "class/=1+1/bot.py", example);
  const Flags flags{"--entrants=class", "--games=2", "--blitz",  "--out=out",
                    "--entrant",        "../../Zoë", "exit 3 #", "easy"};
  REQUIRE(compete(home, flags).exit_code == 0);
  const std::string standings = contents(home / "out/standings.csv");
  CHECK(standings.starts_with(std::format("{}rank,name,points,", platform::byte_order_mark)));
  CHECK_THAT(standings, has(",'=1+1,") && has("4,../../Zoë,0,"));
  CHECK(exists(home / "out/index.html"));
  CHECK_THAT(compete(home, flags).output, has("6 of 6 games are already played"));
  CHECK(contents(home / "out/standings.csv") == standings);

  hand_in(home / "class/ada/bot.py", example + "# Better.\n");
  CHECK_THAT(compete(home, flags).output, has("ada has changed") && has("2 of 6 games are"));
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(home / "out/replays")) == 6);
  CHECK_FALSE(arena::file_name_for("../../Zoë").contains('/'));
}

TEST_CASE("A competition cut off in mid-line ends as if it had not been") {
  const Scratch home;
  const Flags flags{"--games=6", "--players=3", "--blitz", "--out=out",
                    "easy",      "wanderer",    "dodger",  "wanderer"};
  REQUIRE(compete(home, flags).exit_code == 0);
  const std::string games = contents(home / "out/games.csv");
  const Path journal = home / "out/competition.jsonl";
  resize_file(journal, file_size(journal) / 2);
  CHECK_THAT(compete(home, flags).output, has("3 of 8 games are already played"));
  CHECK(contents(home / "out/games.csv") == games);
}

TEST_CASE("--out changes nothing in a folder with other settings or other files") {
  const Scratch home;
  REQUIRE(compete(home, {"--games=2", "--seed=1", "--out=out", "easy", "dodger"}).exit_code == 0);
  const std::string journal = contents(home / "out/competition.jsonl");
  const Outcome other = compete(home, {"--seed=2", "--out=out", "easy", "dodger"});
  CHECK(other.exit_code == 2);
  CHECK_THAT(other.output, has("with --seed 1, not 2"));
  CHECK(contents(home / "out/competition.jsonl") == journal);

  hand_in(home / "site/index.html", "mine");
  CHECK(compete(home, {"--out=site", "easy", "dodger"}).exit_code == 2);
  CHECK(contents(home / "site/index.html") == "mine");
}

TEST_CASE("--compare answers in a sentence, the same with any number of jobs") {
  const auto answer = [](const char* jobs) {
    return compete(Scratch(), {"--compare", "--seed=1", jobs, "wanderer", "dodger"}).output;
  };
  const std::string alone = answer("--jobs=1");
  CHECK_THAT(alone, has("wanderer is worse than dodger, with 95% confidence"));
  CHECK(answer("--jobs=3") == alone);
}

}  // namespace parlor::test
