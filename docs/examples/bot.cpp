// A Tank War bot for one game or a whole tournament. Change cost() to make it yours.
// Build it with: g++ -std=c++23 bot.cpp -o bot
#include <algorithm>
#include <csignal>
#include <iostream>
#include <thread>

#include <netdb.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <unistd.h>

using nlohmann::json;
using std::string;

const std::vector<string> actions{"forward", "right", "left"};
const std::map<string, int> turns{{"forward", 0}, {"right", 1}, {"left", 3}};
const std::map<string, int> headings{{"left", 0}, {"up", 1}, {"right", 2}, {"down", 3}};
const int dx[]{-1, 0, 1, 0}, dy[]{0, -1, 0, 1};

// The cheapest action is played: stay on the map, dodge bullets, head for the middle.
double cost(json view, int seat, const string& action) {
  json tank = view["tanks"][seat];
  const int heading = (headings.at(tank["dir"]) + turns.at(action)) % 4;
  const int x = int(tank["x"]) + dx[heading], y = int(tank["y"]) + dy[heading];
  const int low = view["bounds"]["min"], high = view["bounds"]["max"];
  double total = std::abs(x - (low + high) / 2.0) + std::abs(y - (low + high) / 2.0);
  if (std::min(x, y) < low || std::max(x, y) > high) total += 100;
  for (json bullet : view["bullets"]) {
    const int way = headings.at(bullet["dir"]);
    for (int n = 0; n < 3; ++n) {
      if (bullet["x"] == x - n * dx[way] && bullet["y"] == y - n * dy[way]) total += 200;
    }
  }
  return total;
}

int server = -1;

void say(const json& message) { dprintf(server, "%s\n", message.dump().c_str()); }

void dial(const string& address) {
  const auto colon = address.find(':');
  const string port = colon == string::npos ? "7420" : address.substr(colon + 1);
  addrinfo wanted{}, *found = nullptr;
  wanted.ai_family = AF_INET;
  close(server);
  server = socket(AF_INET, SOCK_STREAM, 0);
  const timeval silence{30, 0};  // A link can die without a word.
  setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
  if (getaddrinfo(address.substr(0, colon).c_str(), port.c_str(), &wanted, &found) != 0) return;
  connect(server, found->ai_addr, found->ai_addrlen);  // If this fails, so does the next read.
  freeaddrinfo(found);
}

// The server's next message. After a drop, the token in `hello` gets our place back.
json hear(const string& address, const json& hello) {
  static string unread;
  for (int tries = hello.contains("token") ? 300 : 1; !unread.contains('\n');) {
    char bytes[4096];
    if (const auto count = read(server, bytes, sizeof bytes); count > 0) {
      unread.append(bytes, count);
      continue;
    }
    if (tries-- == 0) return {{"type", "error"}, {"message", "No answer from " + address + "."}};
    if (server >= 0) sleep(1);
    unread.clear();
    dial(address);
    say(hello);
  }
  const string line = unread.substr(0, unread.find('\n'));
  unread.erase(0, line.size() + 1);
  return json::parse(line);
}

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  std::map<string, string> flags{{"--connect", "127.0.0.1"}, {"--name", "Example"}};
  if (const char* password = getenv("PARLOR_PASSWORD")) flags["--password"] = password;
  for (int i = 1; i + 1 < argc; i += 2) flags[argv[i]] = argv[i + 1];
  string match = flags["--match"];
  for (char& letter : match) letter = char(toupper(letter));
  json hello{{"type", "hello"}, {"protocol", 1}, {"name", flags["--name"]}, {"bot", true}};
  if (flags.contains("--password")) hello["password"] = flags["--password"];

  int seat = 0;
  bool in_tournament = false;
  while (true) {
    json message = hear(flags["--connect"], hello);
    const string kind = message["type"];
    if (kind == "welcome") {
      hello["token"] = message["token"];
      if (message["rejoined"] == true) continue;
      say({{"type", in_tournament ? "watch" : "join"}, {"match", match}});
    } else if (kind == "joined") {
      seat = message["seat"];
    } else if (kind == "state" && !message["result"].is_null()) {
      const bool won = std::ranges::contains(message["result"]["winners"], json(seat));
      std::cout << (won ? "Won" : "Did not win") << std::endl;
      if (!in_tournament) return 0;
    } else if (kind == "state" && std::ranges::contains(message["waiting"], json(seat))) {
      std::this_thread::sleep_for(std::chrono::milliseconds(int(message["busy_ms"])));
      const auto price = [&](const string& action) { return cost(message["view"], seat, action); };
      const string action = std::ranges::min(actions, {}, price);
      say({{"type", "move"}, {"action", action}, {"seq", message["seq"]}});
    } else if (kind == "tournament") {
      in_tournament = true;
      if (message["phase"] != "finished") continue;
      std::cout << string(message["you"]["text"]) << std::endl;
      return 0;
    } else if (kind == "left" && message["match"] == match) {
      std::cerr << "Left " << match << ": " << string(message["reason"]) << ".\n";
      return 1;
    } else if (kind == "error") {
      std::cerr << string(message["message"]) << '\n';
      if (message["request"] != "move") return 1;
    }
  }
}
