// The one parlor-bot that plays all of a server's seats.
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/children.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {

TEST_CASE("One process plays a server's bots, is started again, and goes with its last seat") {
  Server server;
  const auto processes = [&] { return children_of(server.process().pid()); };
  Peer ada(server.address(), "Ada");
  ada.send(R"({"type":"create","game":"chutes","watch":true,)"
           R"("options":{"players":3,"pace":0,"turn_seconds":0}})");
  for (const Level level : {Level::hard, Level::hard, Level::easy})
    ada.send(request::AddBot{level});
  while (!ada.expect<reply::Table>().seats[2].bot) continue;
  const auto crash = [&] {
    const auto before = processes();
    REQUIRE(before.size() == 1);
    ::kill(before[0], SIGKILL);
    REQUIRE(eventually([&] { return processes() != before; }));
  };
  for (int count = 0; count < 3; ++count) {
    crash();
    REQUIRE(eventually([&] { return processes().size() == 1; }));
  }

  SECTION("with all its seats") {
    ada.send(request::Start{});
    std::optional<Result> result;
    while (!result) result = ada.expect<reply::State>().result;
    CHECK(result->reason == "finished");
  }
  SECTION("but not for ever") {
    crash();
    while (std::ranges::any_of(ada.expect<reply::Table>().seats, &reply::SeatInfo::bot)) continue;
  }
  CHECK(eventually([&] { return processes().empty(); }));
}

TEST_CASE("A hired bot reports a seat that it cannot play, and exits when its input ends") {
  const Server server;
  platform::Child bot({{program("parlor-bot"), "--connect", server.address().text(), "--hired"},
                       {},
                       platform::Output::capture});
  for (const std::string token : {"abc", "def"}) {
    const std::string line = "play " + token + " easy\n";
    REQUIRE(::write(bot.input(), line.data(), line.size()) == std::ssize(line));
    CHECK_THAT(bot.read_line(patience).value(), has("stopped " + token));
  }
  bot.close_input();
  CHECK(bot.wait(patience) == 0);
}

}  // namespace parlor::test
