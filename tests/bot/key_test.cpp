#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {

TEST_CASE("A bot's key keeps its name, and it refuses a known server with another key") {
  const Scratch home;
  Server server;
  // There is no such table, which only a bot that has signed in gets to hear.
  const auto visit = [&](const std::string& key) {
    const Outcome outcome = run(home, {program("parlor-bot"), "--connect", server.address().text(),
                                       "--match", "NONE", "--name", "Robo", "--key", home / key});
    CHECK(outcome.exit_code == 1);
    return outcome.output;
  };
  CHECK_THAT(visit("mine"), has("no table"));
  using std::filesystem::perms;
  CHECK(std::filesystem::status(home / "mine").permissions() ==
        (perms::owner_read | perms::owner_write));
  CHECK_THAT(visit("other"), has("Robo") && !has("no table"));
  CHECK_THAT(visit("mine"), has("no table"));

  server.kill();
  std::filesystem::remove_all(server.data_dir());
  server.start();
  CHECK_THAT(visit("mine"), has("impostor") && has("mine.servers"));
  std::filesystem::remove(home / "mine.servers");
  CHECK_THAT(visit("mine"), has("no table"));
}

}  // namespace parlor::test
