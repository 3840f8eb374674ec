// Real servers whose files are taken from them, or shared.
#include <csignal>
#include <map>

#include "protocol/contact.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

std::map<Path, std::string> files_in(const Path& folder) {
  std::map<Path, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path()] = contents(entry.path());
  }
  return files;
}

// Skips errors too.
reply::Notice next_notice(Peer& peer) {
  for (;;) {
    const ServerMessage message = peer.next();
    if (const auto* notice = std::get_if<reply::Notice>(&message)) return *notice;
  }
}

TEST_CASE("A database that is emptied or missing beside its log is refused, and nothing changes") {
  Server server;
  Pair(server.address(), create_line("chutes")).peers[0].expect<reply::State>();
  server.kill();
  const int size = GENERATE(0, 1, 600, -1);
  const Path database = server.data_dir() / "parlor.db";
  size < 0 ? void(std::filesystem::remove(database)) : std::filesystem::resize_file(database, size);
  const auto before = files_in(server.data_dir());
  CHECK_THROWS_WITH(server.start(), has(size < 0 ? "it is missing" : "it is empty or cut short"));
  CHECK(bool{files_in(server.data_dir()) == before});
}

TEST_CASE("When its data is taken away the server pauses, and goes on once it has a folder") {
  Server server;
  const Path dir = server.data_dir();
  Pair(server.address(), create_line("tankwar"), "Early").play_out();
  const Path board = dir / "leaderboards/tankwar.csv";
  REQUIRE(eventually([&] { return std::filesystem::exists(board); }));
  const std::string rows = contents(board);
  const Path aside = dir.string() + ".aside";
  Pair pair(server.address(), create_line("chutes"));
  Peer& ada = pair.peers[0];
  ada.expect<reply::State>();
  // The answer follows the commit that notes the file's writing, which would pause play too soon.
  ada.send(request::Leaderboard{});
  ada.expect<reply::Leaderboard>();
  const std::string way = GENERATE("deleted", "moved", "parlor.db", "parlor.db-wal");
  CAPTURE(way);
  if (way == "moved") {
    std::filesystem::rename(dir, aside);
  } else {
    remove_at_once(way == "deleted" ? dir : dir / way);
  }
  ada.send(request::Roll{});
  const auto notice = std::get<reply::Notice>(ada.next());
  CHECK(notice.code == "storage");
  CHECK_THAT(notice.message, has("deleted or moved"));

  if (way == "moved") std::filesystem::rename(aside, dir);
  if (way == "deleted") CHECK(std::filesystem::create_directory(dir));
  CHECK(ada.expect<reply::State>().seq == 1);
  CHECK(next_notice(ada).code == "storage_restored");
  CHECK(read_contact(dir));
  CHECK(eventually([&] { return platform::read_file(board, 4096) == rows; }));
  ada.send(request::Move{{}, chutes::Move{}});
  CHECK(ada.expect<reply::State>().seq == 2);

  server.kill();
  server.start();
  Peer back(server.address());
  back.send(request::Hello{.token = ada.token()});
  CHECK(back.expect<reply::State>().seq == 2);
}

TEST_CASE("A server whose data is gone promises nothing, and leaves its successor's alone") {
  Server first;
  Peer ada(first.address(), "Ada");
  remove_at_once(first.data_dir());
  Server second({"--data-dir", first.data_dir()});
  Pair pair(second.address(), create_line("chutes"));
  pair.peers[0].expect<reply::State>();
  const auto before = files_in(first.data_dir());

  first.process().signal(SIGTERM);
  const reply::Notice notice = next_notice(ada);
  CHECK_THAT(notice.message, has("games may be lost"));
  CHECK(first.process().wait(patience) == 0);
  for (const char* name : {"parlor.db", "parlor.db-wal", "contact.json"}) {
    CHECK(bool{contents(first.data_dir() / name) == before.at(first.data_dir() / name)});
  }
}

TEST_CASE("A leaderboard folder belongs to one server at a time") {
  const Scratch home;
  const std::string folder = home / "shared/boards";
  Server first({"--leaderboard-dir", folder});
  const auto second = run(home, {program("parlor-server"), "--listen", "127.0.0.1", "--port", "0",
                                 "--leaderboard-dir", folder});
  CHECK(second.exit_code == 75);
  CHECK_THAT(second.output, has("Another server is using the leaderboards in " + folder));
  first.kill();
  CHECK_NOTHROW(Server({"--leaderboard-dir", folder}));
}

}  // namespace
}  // namespace parlor::test
