// The way from 1.0's data when things go wrong. fixtures_test.cpp describes the data.
#include <map>

#include <sqlite3.h>
#include <sys/wait.h>

#include "engine/varint.hpp"
#include "server/store/database.hpp"
#include "server/store/journal.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sqlite.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {
namespace {

class OldData : public Scratch {
 public:
  OldData() {
    std::filesystem::copy(source_file("tests/fixtures/1.0-killed/data"), path(),
                          std::filesystem::copy_options::recursive);
  }

  void edit(const std::string& file, const std::string& sql) const {
    SQLite::Database((*this / file).string(), SQLite::OPEN_READWRITE).exec(sql);
  }

  // As a server does when it starts.
  void migrate() const {
    server::Database database(*this / "parlor.db", *this / "leaderboards");
    server::import_extra_dirs(database, path(), *this / "leaderboards");
    const server::Journal journal(database);
  }

  // With spaces between the columns and semicolons after the rows.
  std::string select(const std::string& sql) const {
    const SQLite::Database file((*this / "parlor.db").string(), SQLite::OPEN_READWRITE);
    SQLite::Statement rows(file, "SELECT " + sql);
    std::string text;
    while (rows.executeStep()) {
      for (int column = 0; column < rows.getColumnCount(); ++column) {
        text += (column > 0 ? " " : "") + std::string(rows.getColumn(column).getText("null"));
      }
      text += ';';
    }
    return text;
  }

  // Who has a game still to be counted, and whether they won it.
  std::string uncounted() const {
    return select(
        "game, name, won FROM results JOIN places ON result = id JOIN leaderboards USING (game)"
        " WHERE id > written AND ranked AND counts AND NOT bot ORDER BY id, seat");
  }

  // All but the random stamps.
  std::string everything() const {
    return select("* FROM tables") + select("match, offset, hex(bytes) FROM steps") +
           select("* FROM history") + select("* FROM places") + select("* FROM players") +
           select("id, game, reason, ranked, private, finished_at, replay FROM results") +
           select("* FROM saves") + select("* FROM save_players") + names_in(".") +
           names_in("imported") + names_in("leaderboards");
  }

  std::map<std::string, std::string> files_in(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& file : std::filesystem::directory_iterator(*this / folder)) {
      files[file.path().filename()] = file.is_directory() ? "" : contents(file);
    }
    return files;
  }

  std::string names_in(const std::string& folder) const {
    std::string names;
    for (const auto& file : files_in(folder)) names += file.first + ';';
    return names;
  }
};

constexpr const char* two_uncounted = "zapper Ada 0;chutes Cy 0;chutes Bob 0;";
constexpr const char* only_csv_files = "chutes.csv;tankwar.csv;zapper.csv;";

TEST_CASE(
    "1.0's matches become results with places, and open tables from extra folders are private") {
  const OldData data;
  const auto second_folder = data.files_in("extra/2");
  data.migrate();
  CHECK(data.select("id, replay, ranked, private, options FROM results") ==
        "1 1 0 0 null;2 2 0 0 null;3 3 0 0 null;4 4 1 0 null;"
        "5 5 0 0 null;6 6 0 0 null;7 7 0 0 null;8 8 1 0 null;9 9 0 0 null;");
  // Zoë quit first, and then Ada.
  CHECK(data.select("name, place, counts FROM places WHERE result = 2") ==
        "Ada 2 1;Bob 1 0;Zoë 3 1;");
  CHECK(data.select("summary ->> '$.result.counts_for' FROM history WHERE id = 2") == "[0,2];");
  CHECK(data.select("name, bot, player FROM places WHERE result = 4") == "Robo 1 null;Ada 0 1;");
  CHECK(data.uncounted() == two_uncounted);

  CHECK(data.select("public_id FROM history ORDER BY id") == "1;2;3;4;5;6;7;8;9;");
  CHECK(data.select("id FROM history ORDER BY bytes_so_far") == "1;2;3;4;5;6;7;8;9;");
  CHECK(data.select("record -> 'private' FROM tables WHERE record ->> 'phase' = 'playing'") ==
        "null;null;null;true;true;true;true;");
  CHECK(data.select("private, name_key FROM saves JOIN save_players ON save = id ORDER BY 1, 2") ==
        "0 ada;0 bob;0 cy;0 mary ann;");

  CHECK(data.select("name FROM sqlite_schema WHERE name IN ('scores', 'identity')").empty());
  CHECK(data.names_in(".") == "imported;leaderboards;parlor.db;server.lock;");
  CHECK(data.names_in("leaderboards") == only_csv_files);
  CHECK(bool{data.files_in("imported/2") == second_folder});
}

// Dies as a statement of SQL ends: the one that is `number`th among those that begin so.
// False if the migration got to its end first.
bool migrate_until_killed(const OldData& data, std::string_view beginning, int number) {
  static std::string_view counted;
  static int left = 0;
  counted = beginning;
  left = number;
  const pid_t child = ::fork();
  if (child == 0) {
    int (*const watch)(sqlite3*, char**, const sqlite3_api_routines*) =
        [](sqlite3* file, char**, const sqlite3_api_routines*) {
          const auto count = [](unsigned, void*, void* statement, void*) {
            const std::string_view sql = sqlite3_sql(static_cast<sqlite3_stmt*>(statement));
            if (sql.starts_with(counted) && --left == 0) ::raise(SIGKILL);
            return 0;
          };
          return sqlite3_trace_v2(file, SQLITE_TRACE_PROFILE, count, nullptr);
        };
    sqlite3_auto_extension(reinterpret_cast<void (*)()>(watch));
    [&]() noexcept { data.migrate(); }();
    ::_exit(0);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  REQUIRE((status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)));
  return status != 0;
}

TEST_CASE("A kill at any point of the migration loses and doubles nothing") {
  const auto [beginning, stride] =
      GENERATE(table<std::string, int>({{"COMMIT", 1}, {"UPDATE v1_databases", 1}, {"", 17}}));
  const OldData whole;
  whole.migrate();
  const std::string expected = whole.everything();
  for (int number = 1;; number += stride) {
    CAPTURE(beginning, number);
    const OldData data;
    if (!migrate_until_killed(data, beginning, number)) {
      CHECK(number > 1);
      break;
    }
    data.migrate();
    REQUIRE(data.everything() == expected);
  }
}

TEST_CASE("A score is uncounted if 1.0's draft was never renamed, or its ledger is of no use") {
  const OldData data;
  const std::string how = GENERATE("draft", "damaged", "deleted");
  const Path ledger = data / "leaderboards/.tankwar.json";
  std::string expected = "tankwar Ada 1;tankwar Bob 0;";
  if (how == "draft") {
    REQUIRE(contents(ledger).starts_with(R"({"draft":3,)"));
    platform::write_file(data / "leaderboards/.tankwar.3.draft", "");
    expected.clear();  // The draft was extra/3's, and the main server's write came before it.
  }
  if (how == "damaged") platform::write_file(ledger, "{");
  if (how == "deleted") std::filesystem::remove(ledger);
  data.migrate();
  CHECK(data.uncounted() == expected + two_uncounted + "tankwar Cy 1;tankwar Bob 0;");
  CHECK(data.names_in("leaderboards") == only_csv_files);
}

TEST_CASE("The ledgers stay until the last database that shared them has been upgraded") {
  const OldData data;
  std::filesystem::rename(data / "extra/3", data / "other");
  platform::write_file(data / "leaderboards/.tankwar.3.draft", "");
  data.migrate();
  CHECK_THAT(data.names_in("leaderboards"), has(".tankwar.json;"));
  {
    server::Database other(data / "other/parlor.db", data / "leaderboards");
    server::import_extra_dirs(other, data / "other", data / "leaderboards");
    CHECK(other.number("SELECT count(*) FROM results WHERE ranked") == 1);
  }
  CHECK(data.names_in("leaderboards") == only_csv_files);
}

TEST_CASE("A waiting score is counted even if its match is pruned or damaged") {
  const OldData data;
  data.edit("parlor.db", GENERATE("DELETE FROM history", "UPDATE history SET summary = '{'",
                                  "UPDATE history SET opening = '{}'", "DELETE FROM steps"));
  data.migrate();
  CHECK(data.uncounted() == two_uncounted);
}

TEST_CASE("Damaged rows are kept, and cost no others") {
  const OldData data;
  const char* damage =
      "UPDATE history SET summary = 'torn' WHERE id = 1;"
      "UPDATE steps SET bytes = x'ff' WHERE match = (SELECT match FROM history WHERE id = 2);"
      "UPDATE saves SET csv = 'torn'; INSERT INTO scores VALUES (900, 'torn');"
      "INSERT INTO tables VALUES (901, 'torn')";
  for (const char* file : {"parlor.db", "extra/2/parlor.db"}) data.edit(file, damage);
  data.migrate();
  CHECK(data.select("count(*), sum(summary = 'torn') FROM history") == "9 2;");
  CHECK(data.select("count(*) FROM results") == "7;");
  CHECK(data.select("csv, name_key FROM saves JOIN save_players ON save = id ORDER BY id") ==
        "torn ada;torn cy;");
  CHECK(data.select("* FROM damaged_scores") == "torn;torn;");
  CHECK(data.select("count(*) FROM tables WHERE record = 'torn'") == "2;");
  CHECK(data.uncounted() == two_uncounted);
}

TEST_CASE("An extra folder that is in use or damaged is left as it is, for a later start") {
  const OldData data;
  const std::string trouble = GENERATE("in use", "garbled", "cut to nothing", "missing");
  const Path file = data / "extra/3/parlor.db";
  const std::string sound = contents(file);
  platform::Descriptor lock;
  if (trouble == "in use") lock = platform::lock_file(data / "extra/3/server.lock");
  if (trouble == "garbled")
    platform::write_file(file, sound.substr(0, 1024) + std::string(sound.size() - 1024, '?'));
  if (trouble == "cut to nothing") platform::write_file(file, "");
  if (trouble == "missing") std::filesystem::remove(file);
  const auto before = data.files_in("extra/3");
  data.migrate();
  CHECK(bool{data.files_in("extra/3") == before});
  CHECK(data.select("count(*) FROM history") == "6;");

  lock = {};
  platform::write_file(file, sound);
  data.migrate();
  CHECK(data.select("count(*), max(id) FROM history") == "9 9;");
  CHECK(data.uncounted() == two_uncounted);
  CHECK(data.names_in("imported") == "2;3;");
  CHECK(data.names_in("leaderboards") == only_csv_files);
}

TEST_CASE("A table that is brought in gets a new code if its own is taken") {
  const OldData data;
  for (const char* file : {"parlor.db", "extra/2/parlor.db", "extra/3/parlor.db"}) {
    data.edit(file,
              "UPDATE tables SET record = json_set(record, '$.code', 'K7QD')"
              " WHERE match = (SELECT max(match) FROM tables)");
  }
  data.migrate();
  CHECK(data.select("count(*) = count(DISTINCT record ->> 'code') FROM tables") == "1;");
  CHECK(data.select("record -> 'private' FROM tables WHERE record ->> 'code' = 'K7QD'") == "null;");
}

TEST_CASE("A table that is brought in takes no steps from a closed one whose id it gets") {
  const OldData whole;
  whole.migrate();
  const OldData data;
  std::string entries;
  for (const int match : {9, 10, 11, 12, 13, 14, 15, 16}) {
    for (int offset = 0; offset < 20; ++offset) {
      for (const int number : {match, offset, 1, 4}) append_varint(entries, number);
    }
  }
  {
    const SQLite::Database file((data / "parlor.db").string(), SQLite::OPEN_READWRITE);
    SQLite::Statement add(file, "INSERT INTO journal VALUES (NULL, ?)");
    add.bind(1, entries.data(), static_cast<int>(entries.size()));
    add.exec();
  }
  data.migrate();
  CHECK(data.everything() == whole.everything());
}

}  // namespace
}  // namespace parlor::test
