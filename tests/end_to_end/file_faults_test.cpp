// The log and the leaderboards of a real server, on a file system that does not cooperate.
#include <format>

#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test::file_faults {
namespace {

namespace fs = std::filesystem;

void play(const Server& server, const std::string& name) {
  Pair(server.address(), create_line("zapper"), name).play_out();
}

bool comes_to_hold(const Path& path, const std::string& part) {
  return eventually([&] { return platform::read_file(path, 8 << 20).value_or("").contains(part); });
}

constexpr std::uintmax_t full_log = 4 << 20;

TEST_CASE("The log rotates, and three old ones are kept") {
  const Server server;
  const Path logs = server.data_dir() / "logs";
  for (int round = 0; round < 5; ++round) {
    fs::resize_file(logs / "server.log", full_log);
    play(server, std::format("Round{}", round));
  }
  CHECK(std::distance(fs::directory_iterator(logs), {}) == 4);
  CHECK(comes_to_hold(logs / "server.log", "Round4"));
  CHECK(comes_to_hold(logs / "server.1.log", "Round3"));
  CHECK(comes_to_hold(logs / "server.3.log", "Round1"));
}

TEST_CASE("The log goes on after its folder is deleted") {
  const Server server;
  const Path logs = server.data_dir() / "logs";
  play(server, "Before");
  remove_at_once(logs);
  if (GENERATE(false, true)) fs::create_directory(logs);
  play(server, "After");
  CHECK(comes_to_hold(logs / "server.log", "After"));
}

TEST_CASE("The log does not make a deleted data directory again") {
  Server server;
  play(server, "Before");
  REQUIRE(comes_to_hold(server.data_dir() / "leaderboards/zapper.csv", "Before"));
  fs::resize_file(server.data_dir() / "logs/server.log", full_log);
  remove_at_once(server.data_dir());
  server.process().close_input();  // It logs that it has stopped.
  CHECK(server.process().wait(patience) == 0);
  CHECK_FALSE(fs::exists(server.data_dir()));
}

TEST_CASE("When rotation cannot create the log, play goes on, and later so does the log",
          "[preload]") {
  if (sanitized) return skip("a sanitizer must be the first library loaded.");
  const Scratch scratch;
  const Server server(
      {}, {"LD_PRELOAD=" FAILING_OPEN_LIBRARY, "NO_LOG_WHILE=" + (scratch / "broken").string()});
  const Path logs = server.data_dir() / "logs";
  play(server, "Before");
  platform::write_file(scratch / "broken", "");
  fs::resize_file(logs / "server.log", full_log);
  play(server, "During");
  REQUIRE_FALSE(fs::exists(logs / "server.log"));
  fs::remove(scratch / "broken");
  play(server, "After");
  CHECK(comes_to_hold(logs / "server.log", "After"));
  CHECK(comes_to_hold(logs / "server.1.log", "Before"));
}

TEST_CASE("A server works where folders cannot be synced nor permissions set", "[preload]") {
  if (sanitized) return skip("a sanitizer must be the first library loaded.");
  const auto [sync_error, chmod_error] =
      GENERATE(table<int, int>({{EINVAL, EPERM}, {ENOTSUP, ENOTSUP}}));
  Server server(
      {}, {"LD_PRELOAD=" SHARED_FOLDER_LIBRARY, std::format("FOLDER_SYNC_ERROR={}", sync_error),
           std::format("CHMOD_ERROR={}", chmod_error)});
  for (const char* name : {"First", "Second"}) {
    play(server, name);
    CHECK(comes_to_hold(server.data_dir() / "leaderboards/zapper.csv", name));
    server.process().close_input();
    REQUIRE(server.process().wait(patience) == 0);
    server.start();
  }
  CHECK_THAT(contents(server.data_dir() / "logs/server.log"), !has("error"));
}

}  // namespace
}  // namespace parlor::test::file_faults
