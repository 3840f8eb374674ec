// How all the programs read paths, and options that lack a value.
#include <pwd.h>

#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {

TEST_CASE("Only a leading ~ that names a home is expanded") {
  CHECK(platform::expand_home("~root/x") == Path(::getpwnam("root")->pw_dir) / "x");
  CHECK(platform::expand_home("~//x") == platform::expand_home("~") / "x");
  for (const char* plain : {"", "x", "./~", "a/~/b", "~$notes.csv"})
    CHECK(platform::expand_home(plain) == plain);
}

TEST_CASE("Every path flag and setting expands ~") {
  const Scratch home;
  platform::write_file(home / "my.conf", "data-dir = ~/kept\nleaderboard-dir = \"~/a board\"\n");
  const auto [command, made] = GENERATE(table<std::vector<std::string>, std::string>(
      {{{"parlor-server", "--config=~/my.conf"}, "kept/parlor.db"},
       {{"parlor-server", "--config=~/my.conf"}, "a board"},
       {{"parlor-server", "--data-dir=~"}, "parlor.db"},
       {{"parlor-server", "--leaderboard-dir", "~/boards"}, "boards"},
       {{"tankwar", "--log-file=~/g.log"}, "g.log"},
       {{"tankwar", "-l~/g.log"}, "g.log"},
       {{"parlor-bot", "arena", "--games=1", "--keep-losses=~/lost", "easy", "dodger"}, "lost"}}));
  std::vector<std::string> words = command;
  words.front() = program(command.front());
  if (command.front() == "parlor-server")
    words.insert(words.end(), {"--listen=127.0.0.1", "--port=0", "--lifeline"});
  CAPTURE(command, run(home, words).output);
  CHECK(std::filesystem::exists(home / made));
  CHECK_FALSE(std::filesystem::exists(home / "~"));
}

TEST_CASE("An option never takes another for its value") {
  const Scratch home;
  const auto [command, advice] = GENERATE(table<std::vector<std::string>, std::string>(
      {{{"parlor-server", "status", "--password", "--quiet"}, "write --password=--quiet"},
       {{"parlor-server", "status", "--name", "--port=1"}, "write --name=--port=1"},
       {{"parlor-server", "status", "--port=", "--quiet"}, "not \"\""},
       {{"parlor-server", "status", "--quiet="}, "write --quiet without"},
       {{"parlor", "--password", "-n", "Ada"}, "write --password=-n"},
       {{"tankwar", "-l", "-mDEMO"}, "write --log-file=-mDEMO"},
       {{"tankwar", "--mode=", "DEMO"}, "not \"\""},
       {{"parlor-bot", "--match", "--help"}, "write --match=--help"},
       {{"parlor-bot", "arena", "--program", "--json"}, "write --program=--json"}}));
  std::vector<std::string> words = command;
  words.front() = program(command.front());
  const Outcome outcome = run(home, words);
  CHECK(outcome.exit_code == 2);
  CHECK_THAT(outcome.output, has(advice));
}

TEST_CASE("A password is what was written, even if that is nothing or looks like an option") {
  const auto [flags, password] = GENERATE(
      table<std::vector<std::string>, std::string>({{{"--password=", "--quiet"}, ""},
                                                    {{"--password=--quiet"}, "--quiet"},
                                                    {{"--password", "--sesame="}, "--sesame="},
                                                    {{"--password=a="}, "a="}}));
  const Server server(flags);
  Peer ada(server.address());
  ada.send(request::Hello{.name = "Ada", .password = password});
  CHECK(ada.expect<reply::Welcome>().name == "Ada");
  if (!password.empty()) CHECK_THROWS(Peer(server.address(), "Bo"));
}

TEST_CASE("--listen reads leading zeros as decimal") {
  const Scratch home;
  const Outcome outcome =
      run(home, {program("parlor-server"), "--listen=127.000.000.010", "--port=0", "--lifeline"});
  CHECK_THAT(outcome.output, has("listening on 127.0.0.10:"));
}

}  // namespace parlor::test
