// What becomes of the host's edits and of results, whatever happens between them.
#include <format>

#include "protocol/text.hpp"
#include "tests/server/club.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test::leaderboard_file {
namespace {

namespace fs = std::filesystem;

const std::string header = "name,won,played,win_percent,as_of\n";
const std::string from_1_0 = "name,won,played,win_percent\nAda,3,4,75.0\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.contains(from));
  return text.replace(text.find(from), from.size(), to);
}

std::string without_row(const std::string& csv, const std::string& name) {
  const auto start = csv.find('\n' + name + ',');
  REQUIRE(start != std::string::npos);
  return csv.substr(0, start) + csv.substr(csv.find('\n', start + 1));
}

std::ptrdiff_t files_in(const Path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

TEST_CASE("Rows that the host deletes stay deleted") {
  Club club(from_1_0);
  club.record(Club::win("test1", "test2"));
  server::MatchResult lost = Club::win("Hard bot", "Ada");
  lost.seats[0].bot = true;
  const std::string stamp = club.record(lost);
  const std::string edited = without_row(without_row(club.file(), "test1"), "test2");
  const std::string only_ada = header + "Ada,3,5,60.0," + stamp + "\n";
  for (const bool restart : {false, false, true}) {
    club.save(edited);
    if (restart) club.kill();
    club.wait();
    CHECK(club.file() == only_ada);
    CHECK(club.answer() == "Ada 3/5 ");
  }
}

TEST_CASE("A player who is renamed after their last game is listed once") {
  Club club(from_1_0);
  club.record(Club::win("Bbo", "Ada"));
  club.save(replaced(club.file(), "Bbo", "Bob"));
  CHECK(club.answer() == "Bob 1/1 Ada 3/5 ");
  club.record(Club::win("Bob", "Ada"));
  CHECK(club.filed() == "Bob 2/2 Ada 3/6 ");
}

// Ada's name goes to a newcomer, and Bob's to Cy, before the file has heard of either.
void pass_names_on(Club& club) {
  club.record(Club::win("Ada", "Bob"));
  club.record(Club::win("Ada", "Cy"));
  club.add(Club::win("Cy", "Ada"));
  club.rename("Ada", "Zoe");
  club.rename("Bob", "Rob");
  club.rename("Cy", "Bob");
  club.add(Club::win("Ada", "Zoe"));
  club.add(Club::win("Bob", "Ada"));
  club.commit();
}
const std::string passed_on = "Bob 2/3 Zoe 2/4 Ada 1/2 Rob 0/1 ";

TEST_CASE("A name's next owner gets a row of their own, wherever a kill falls") {
  for (int jobs = 0;; ++jobs) {
    CAPTURE(jobs);
    Club club;
    pass_names_on(club);
    club.tick(2s);
    for (int count = 0; count < jobs; ++count) club.run_job()();
    const bool is_done = club.jobs.empty();
    if (!is_done) {
      club.run_job();
      club.kill();
    }
    club.wait();
    REQUIRE(club.filed() == passed_on);
    if (is_done) break;
  }
}

TEST_CASE("Renames are shown while the file cannot take them, and reach it once") {
  Club club;
  pass_names_on(club);
  club.disk.may_rename = [](const Path&) { return false; };
  for (int pass = 0; pass < 2; ++pass) {
    CHECK(club.answer() == passed_on);
    club.wait();
  }
  club.disk.may_rename = {};
  club.wait();
  CHECK(club.filed() == passed_on);
}

TEST_CASE("An old copy that is saved just before a rename loses no result") {
  Club club;
  club.record(Club::win("Ada", "Bob"));
  const std::string copy = club.file();
  club.record(Club::win("Ada", "Bob"));
  club.save(copy);
  club.rename("Ada", "Zoe");
  club.tick(2s);
  while (club.file() == copy) club.run_job()();
  club.kill();
  club.wait();
  CHECK(club.filed() == "Zoe 2/2 Bob 0/2 ");
}

TEST_CASE("The newest stamp of the game dates a file, or else the last write") {
  Club club;
  const std::string first = club.record(Club::win("Ada", "Bob"));
  server::MatchResult other_game = Club::win("Ada", "Bob");
  other_game.setup = Setup<Chutes>{};
  const std::string other = club.record(other_game);
  const std::string second = club.record(Club::win("Bob", "Cy"));
  club.record(Club::win("Di", "Cy"));
  std::string shouted = first;
  for (char& letter : shouted) letter = static_cast<char>(std::toupper(letter));
  const bool restart = GENERATE(false, true);

  const std::string after_first = "Ed 9/9 Bob 1/1 Di 1/1 Cy 0/2 ";
  const std::vector<std::pair<std::string, std::string>> files{
      {header + "Ed,9,9,," + first, after_first},
      {header + "Ed,9,9,," + shouted, after_first},
      {"Ed,9,9,100.0," + first, after_first},
      {"As Of;Name;Won;Played\n" + first + ";Ed;9;9", after_first},
      {header + "Ed,4,4,," + second + "\nEd,5,5,," + first + "\nFlo,0,0", "Ed 9/9 Di 1/1 Cy 0/1 "},
      {header + "Ed,9,9,," + other, "Ed 9/9 "},
      {header + "Ed,9,9,,elsewhere", "Ed 9/9 "},
      {from_1_0, "Ada 3/4 "},
      {header, ""},
      {"", ""},
  };
  for (const auto& [csv, expected] : files) {
    CAPTURE(csv);
    club.save(csv);
    if (restart) club.kill();
    club.wait();
    CHECK(club.filed() == expected);
    CHECK(club.answer() == expected);
  }
}

TEST_CASE("A file without stamps gets one, so that its copies can be dated") {
  Club club;
  const std::string stamp = club.record(Club::win("Bob", "Cy"));
  club.save(from_1_0);
  club.wait();
  const std::string copy = club.file();
  CHECK(copy == header + "Ada,3,4,75.0," + stamp + "\n");
  club.record(Club::win("Ada", "Cy"));
  club.save(copy);
  club.wait();
  CHECK(club.filed() == "Ada 4/5 Cy 0/1 ");
}

TEST_CASE("A late save loses no result, wherever a kill falls in the mending") {
  const bool renames_fail = GENERATE(false, true);
  for (int jobs = 0;; ++jobs) {
    CAPTURE(jobs);
    Club club(from_1_0);
    club.record(Club::win("Ada", "Bob"));
    const std::string copy = club.file();
    club.record(Club::win("Bob", "Ada"));
    club.save(replaced(copy, "Ada,4,5", "Ada,9,9"));
    club.disk.may_rename = [&](const Path&) { return !renames_fail; };
    club.tick(2s);
    for (int count = 0; count < jobs; ++count) club.run_job()();
    if (club.jobs.empty()) {
      CHECK(jobs > 0);
      break;
    }
    club.run_job();
    club.kill();
    club.disk.may_rename = {};
    club.wait();
    CHECK(club.filed() == "Ada 9/10 Bob 1/2 ");
  }
}

TEST_CASE("A stamp newer than the last known write moves that on") {
  Club club;
  club.add(Club::win("Ada", "Bob"));
  club.commit();
  club.tick(1s);
  while (!fs::exists(club.path)) club.run_job()();
  club.kill();
  REQUIRE(club.results().last_written(TankWar{}) == 0);
  club.wait();
  CHECK(club.filed() == "Ada 1/1 Bob 0/1 ");
  fs::remove(club.path);
  club.kill();
  CHECK(club.answer().empty());
}

TEST_CASE("While the file cannot be written, answers are whole") {
  Club club(from_1_0);
  club.disk.may_rename = [](const Path&) { return false; };
  club.record(Club::win("Ada", "Bob"));
  CHECK(club.answer() == "Ada 4/5 Bob 0/1 ");
  club.save(from_1_0 + "Cy,1,2\n");
  club.record(Club::win("Ada", "Bob"));
  CHECK(club.answer() == "Ada 5/6 Cy 1/2 Bob 0/2 ");
  CHECK(club.filed() == "Ada 3/4 Cy 1/2 ");
  CHECK(files_in(club.folder) == 1);
  club.disk.may_rename = {};
  club.wait();
  CHECK(club.filed() == "Ada 5/6 Cy 1/2 Bob 0/2 ");
}

TEST_CASE("Results wait while the file cannot be read") {
  Club club(header + "Cy,many,2\n");
  club.record(Club::win("Ada", "Bob"));
  CHECK_THAT(club.answer(), has("The host must mend leaderboards/tankwar.csv. Line 2"));
  club.kill();
  club.wait();
  CHECK(club.file() == header + "Cy,many,2\n");
  club.save(header + "Cy,1,2\n");
  club.wait();
  CHECK(club.filed() == "Ada 1/1 Cy 1/2 Bob 0/1 ");
}

TEST_CASE("A save that lands while the draft is made is kept") {
  Club club(from_1_0);
  club.add(Club::win("Ada", "Bob"));
  club.commit();
  club.disk.at_next_fsync = [&] { club.save(from_1_0 + "Cy,1,2\n"); };
  club.wait(1s);
  CHECK(club.filed() == "Ada 4/5 Cy 1/2 Bob 0/1 ");
  CHECK(files_in(club.folder) == 1);
}

TEST_CASE("Only committed, ranked games that count for a person are added") {
  Club club;
  server::MatchResult match = Club::win("Ada", "Bob");
  match.result.counts_for = Seats::only(1);
  const std::string stamp = club.record(match);
  match.seats[1].bot = true;
  club.record(match);
  match = Club::win("Ada", "Bob");
  match.ranked = false;
  club.record(match);
  club.add(Club::win("Ada", "Bob"));
  club.leaderboards().hurry();
  while (!club.jobs.empty()) club.run_job()();
  CHECK(club.file() == header + "Bob,0,1,0.0," + stamp + "\n");
}

TEST_CASE("Long runs of results and of stamps are read in slices") {
  Club club;
  std::string copy = header + "Cy,0,0,," + club.record(Club::win("Ada", "Bob")) + "\n";
  for (int row = 0; row < 1500; ++row) {
    club.add(Club::win("Ada", "Bob"));
    copy += std::format("Cy,0,0,,elsewhere{}\n", row);
  }
  club.wait();
  club.save(copy);
  club.tick(2s);
  int jobs = 0;
  for (; !club.jobs.empty(); ++jobs) club.run_job()();
  CHECK(jobs > 12);
  CHECK(club.filed() == "Ada 1500/1500 Bob 0/1500 ");
}

TEST_CASE("A slow write is followed by a longer rest, unless we are stopping") {
  Club club;
  club.add(Club::win("Ada", "Bob"));
  club.commit();
  club.tick(1s);
  club.tick(5s);
  club.settle();
  club.add(Club::win("Ada", "Bob"));
  club.wait(19s);
  CHECK(club.filed() == "Ada 1/1 Bob 0/1 ");
  CHECK(club.answer() == "Ada 2/2 Bob 0/2 ");
  GENERATE(false, true) ? club.leaderboards().hurry() : club.tick(1s);
  club.settle();
  CHECK(club.filed() == "Ada 2/2 Bob 0/2 ");
}

TEST_CASE("Links and permissions are kept, and a draft that was left goes") {
  Club club;
  const Path target = club.dir / "ours.csv";
  fs::create_symlink("../../ours.csv", club.path);
  platform::write_file(club.dir / ".ours.csv.draft", "half");
  club.record(Club::win("Ada", "Bob"));
  fs::permissions(target, fs::perms::owner_read | fs::perms::group_read);
  club.record(Club::win("Ada", "Bob"));
  CHECK(fs::is_symlink(club.path));
  CHECK(club.filed() == "Ada 2/2 Bob 0/2 ");
  CHECK(fs::status(target).permissions() == (fs::perms::owner_read | fs::perms::group_read));
  CHECK_FALSE(fs::exists(club.dir / ".ours.csv.draft"));
}

TEST_CASE("A deleted leaderboard folder is made again, but not its parent") {
  Club club(from_1_0);
  fs::remove_all(club.folder);
  club.record(Club::win("Ada", "Bob"));
  CHECK(club.filed() == "Ada 1/1 Bob 0/1 ");
  fs::remove_all(club.folder.parent_path());
  club.record(Club::win("Cy", "Di"));
  CHECK_THROWS_WITH(server::LeaderboardFolder(club.folder), has("Cannot make the folder"));
  CHECK_FALSE(fs::exists(club.folder.parent_path()));
  fs::create_directory(club.folder.parent_path());
  club.wait();
  CHECK(club.filed() == "Cy 1/1 Di 0/1 ");
}

TEST_CASE("A leaderboard folder belongs to one server at a time") {
  const Scratch dir;
  std::optional<server::LeaderboardFolder> first(dir / "boards");
  fs::create_directory_symlink("boards", dir / "link");
  CHECK_THROWS_WITH(server::LeaderboardFolder(dir / "link"), has("Another server"));
  first.reset();
  CHECK_NOTHROW(server::LeaderboardFolder(dir / "link"));
}

TEST_CASE("Results wait while another server has the folder that took ours' place") {
  Club club;
  fs::remove_all(club.folder);
  std::optional<server::LeaderboardFolder> other(club.folder);
  club.record(Club::win("Ada", "Bob"));
  CHECK(fs::is_empty(club.folder));
  other.reset();
  club.wait();
  CHECK(club.filed() == "Ada 1/1 Bob 0/1 ");
}

TEST_CASE("Results go to one row, however the name is spaced") {
  Club club(header + "Jo Ann,1,1\nJoAnn,0,1\n");
  club.record(Club::win("Jo  Ann", "Bob"));
  club.record(Club::win("jo\u3000ann\u3000", "Bob"));
  CHECK(club.filed() == "Jo Ann 3/3 Bob 0/2 JoAnn 0/1 ");
}

}  // namespace
}  // namespace parlor::test::leaderboard_file
