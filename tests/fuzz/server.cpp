// Each line is a message. A digit before it picks one of five clients, the last of whom is the
// owner, and these stand alone: "~" drops and rejoins that client, "+" lets time pass, and "!"
// crashes the server.
// "@" in a message becomes the code of the latest table, and "#" that of the latest tournament.
#include <sstream>

#include "tests/server/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parlor;
  using namespace parlor::test;
  World world;
  std::array clients{&world.arrive("Ada"), &world.arrive("Bob"), &world.arrive("Cy", true),
                     &world.connect(), &world.arrive_as_owner("Host", false)};
  std::string match;
  std::string tournament;
  std::istringstream lines(std::string(data, data + size));
  for (std::string line; std::getline(lines, line);) {
    std::size_t who = 0;
    if (!line.empty() && line[0] >= '0' && line[0] <= '4') {
      who = static_cast<std::size_t>(line[0] - '0');
      line.erase(0, 1);
    }
    Client*& client = clients[who];
    if (line == "~") client->drop();
    if (line == "+") world.advance(4s);
    if (line == "!") world.crash();
    if (client->closed)
      client = client->token.empty() ? &world.connect() : &world.come_back(client->token);
    if (line.size() < 2) continue;
    if (const auto at = line.find('@'); at != std::string::npos) line.replace(at, 1, match);
    if (const auto at = line.find('#'); at != std::string::npos) line.replace(at, 1, tournament);
    client->say(line);
    for (const auto& news : client->all<reply::Tournament>()) tournament = news.code;
    if (client->table != nullptr) match = client->table->record().code;
    client->heard.clear();
  }
  return 0;
}
