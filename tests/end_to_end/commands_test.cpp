// The host's subcommands, against a running server.
#include <sstream>

#include "protocol/contact.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {
namespace {

struct Hosted : Server {
  using Server::Server;

  std::vector<std::string> command(std::vector<std::string> words) const {
    words.insert(words.begin(), {program("parlor-server"), "--data-dir", data_dir()});
    return words;
  }
  Outcome attempt(const std::vector<std::string>& words, const std::string& input = "") const {
    return run(Scratch(), command(words), input);
  }
  std::string order(const std::vector<std::string>& words, const std::string& input = "") const {
    const Outcome outcome = attempt(words, input);
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.output);
    return outcome.output;
  }
  std::string refusal(const Device& device) const {
    return refusal_of([&] { device.connect(address()); });
  }
  void restart() {
    kill();
    start();
  }
};

TEST_CASE("The host finds a result's number, and strikes it out") {
  const Hosted server;
  Peer ada(server.address(), "Ada");
  Peer bob(server.address(), "Bob");
  ada.send(create_line("tankwar"));
  bob.send(request::Join{ada.expect<reply::Joined>().match});
  bob.expect<reply::Joined>();
  ada.send(request::Start{});
  bob.expect<reply::State>();
  bob.send(request::Quit{});
  ada.expect<reply::Rated>();
  CHECK_THAT(server.order({"games", "Ada"}), has("rated 1138") && has("+138  Beat Bob"));
  CHECK_THAT(server.attempt({"strike", "2"}).output, has("No result has the number"));
  CHECK_THAT(server.order({"strike", "1"}), has("Result 1 is struck out."));
  CHECK(eventually([&] { return server.order({"games", "Bob"}).contains("Tank War: not rated"); }));
  CHECK_THAT(server.order({"unstrike", "1"}), has("Result 1 counts again."));
}

TEST_CASE("The host lists, mutes, renames and kicks, on a server that takes only TLS") {
  const Hosted server({"--tls-only", "--password", "sesame"});
  CHECK(server.order({"who"}) == "Nobody is connected.\n");
  const Device device{"Ada L", "sesame"};
  Peer ada = device.connect(server.address());
  ada.send(create_line("zapper"));
  const std::string match = ada.expect<reply::Joined>().match;
  CHECK_THAT(server.order({"who"}), has("Connected (1)") && has("Ada L") && has(match) &&
                                        has("127.0.0.1") &&
                                        has(sign_in::device_tag(device.key.public_key())));
  CHECK_THAT(server.order({"status"}),
             has(sign_in::short_fingerprint(ada.tls().peer_fingerprint())));

  CHECK(server.order({"mute", "ada l"}) == "Muted Ada L.\n");
  CHECK_THAT(server.order({"who"}), has("muted"));
  ada.send(request::Chat{"Boo"});
  CHECK(ada.expect<reply::Error>().code == "muted");
  server.order({"unmute", "Ada L"});
  ada.send(request::Chat{"Sorry"});
  CHECK(ada.expect<reply::Chat>().text == "Sorry");

  server.order({"rename", "--", "Ada L", "--Ada"});
  CHECK(ada.expect<reply::Renamed>().name == "--Ada");
  server.order({"kick", "--", "--Ada"});
  CHECK(ada.expect<reply::Error>().code == "kicked");
  CHECK(ada.closes());
  CHECK(server.refusal(device).empty());
}

TEST_CASE("A ban lasts through a crash, by key and by address, and never shuts the host out") {
  Hosted server;
  const Device ada{"Ada"};
  Peer peer = ada.connect(server.address());
  server.order({"ban", "Ada"});
  CHECK(peer.expect<reply::Error>().code == "banned");
  server.order({"ban", "127.0.0.1"});
  server.restart();

  const auto keyless = [&] { Peer(server.address(), "Bo"); };
  CHECK(server.refusal(ada) == "banned");
  CHECK(server.refusal({"Not Ada", "", ada.key}) == "banned");
  CHECK(refusal_of(keyless) == "banned");
  CHECK(server.refusal({"Cy"}).empty());
  CHECK_THAT(server.order({"who"}), has("Banned (2)") && has("Ada"));

  server.order({"unban", "Ada"});
  server.order({"unban", "127.0.0.1"});
  server.restart();
  CHECK(server.refusal(ada).empty());
  CHECK(refusal_of(keyless).empty());
}

TEST_CASE("The host gives a name back to somebody who has lost their key") {
  Hosted server;
  Device{"Ada"}.connect(server.address());
  server.restart();
  const Device found{"Ada"};
  const Device stranger{"Ada"};
  CHECK(server.refusal(found) == "name_owned");
  CHECK(server.refusal(stranger) == "name_owned");
  const std::string tag = sign_in::device_tag(found.key.public_key());
  CHECK_THAT(server.order({"who"}), has("Waiting for approval (2)") && has(tag));
  CHECK_THAT(server.attempt({"approve", "Ada"}).output, has("Several devices"));
  server.order({"approve", "Ada", tag});
  CHECK(server.refusal(found).empty());
  CHECK(server.refusal(stranger) == "name_owned");

  server.order({"release", "Ada"});
  CHECK(server.refusal(stranger).empty());
  CHECK(server.refusal(found) == "name_owned");
}

TEST_CASE("A changed password lasts through a crash, and is taken away only on purpose") {
  Hosted server({"--password", "old"});
  server.order({"password"}, " new one \r\n");
  CHECK_THAT(server.attempt({"password"}, "\n").output, has("no-password"));
  CHECK(server.attempt({"password"}, std::string(257, 'x')).exit_code == 1);
  server.restart();
  CHECK(server.refusal({"Ada", "old"}) == "bad_password");
  CHECK(server.refusal({"Ada", " new one "}).empty());
  CHECK_THAT(contents(server.data_dir() / "logs/server.log"), !has("new one"));

  server.order({"no-password"});
  server.restart();
  CHECK(server.refusal({"Bo"}).empty());
}

TEST_CASE("A terminal does not show the new password, and asks for it twice") {
  const Hosted server({"--password", "old"});
  const std::string second = GENERATE("sesame", "sesamy");
  const Scratch home;
  Terminal terminal(home, server.command({"password"}));
  terminal.expect("New password:");
  terminal.type("sesame\r");
  terminal.expect("Once more:");
  terminal.type(second + "\r");
  CHECK(terminal.wait() == (second == "sesame" ? 0 : 1));
  CHECK_THAT(terminal.output(), !has("sesam"));
  CHECK(terminal.is_restored());
  CHECK(server.refusal({"Ada", second == "sesame" ? "sesame" : "old"}).empty());
}

TEST_CASE("who lists more than a page of people, within 80 columns") {
  const Hosted server;
  std::string wide;
  for (int count = 0; count < max_name_length; ++count) wide += "龍";
  std::vector<Peer> peers;
  peers.emplace_back(server.address(), wide);
  for (int number = 100; number < 230; ++number) {
    peers.emplace_back(server.address(), std::string(29, 'x') + std::to_string(number));
  }
  std::string output = server.order({"who"});
  CHECK_THAT(output, has("Connected (131)") && has("x100\n") && has("x229\n") && has(wide));
  output += server.order({"ban", wide});
  for (auto at = output.find("龍"); at != std::string::npos; at = output.find("龍")) {
    output.replace(at, std::string_view("龍").size(), "##");
  }
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) CHECK(line.size() < 80);
}

TEST_CASE("A mistaken subcommand gets one line that says why") {
  const Hosted server;
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"kick"}, 2, "kick takes one name"},
      {{"ban", "Ada", "L"}, 2, "Quote"},
      {{"rename", "Ada"}, 2, "the old name and the new"},
      {{"password", "sesame"}, 2, "standard input"},
      {{"run", "away"}, 2, "nothing more"},
      {{"kick", "\033[2J\nAda"}, 1, "?[2J?Ada is not connected"},
      {{"unban", "Ada"}, 1, "not banned"},
      {{"approve", "Ada"}, 1, "No such device"},
  };
  for (const auto& [words, exit_code, cause] : cases) {
    const Outcome outcome = server.attempt(words);
    CHECK(outcome.exit_code == exit_code);
    CHECK_THAT(outcome.output, has(cause));
    CHECK(std::ranges::count(outcome.output, '\n') == 1);
  }
}

TEST_CASE("A subcommand takes no other server for its own, and needs the pass") {
  Hosted server;
  const Server other;
  Contact contact = read_contact(server.data_dir()).value();
  write_contact(server.data_dir(), {contact.address, "guess", contact.fingerprint});
  CHECK(server.attempt({"who"}).exit_code == 1);

  server.kill();
  CHECK_THAT(server.attempt({"who"}).output, has("No server is running"));
  contact.address = other.address();
  write_contact(server.data_dir(), contact);
  CHECK_THAT(server.attempt({"who"}).output, has("No server is running"));
}

TEST_CASE("A subcommand says when the server is full") {
  const Hosted server({"--max-connections", "1"});
  const Peer ada(server.address(), "Ada");
  CHECK_THAT(server.attempt({"who"}).output, has("all the connections"));
}

}  // namespace
}  // namespace parlor::test
