// Ten minutes of honest matches and a tournament among misbehaving clients, over every carrier and
// under a memory cap.
#include <sys/socket.h>

#include "tests/bench/crowd.hpp"
#include "tests/support/league.hpp"

namespace parlor::test {
namespace {

// Keeps its latest connections open, and lets the oldest go without a word.
class Mischief {
 public:
  explicit Mischief(Crowd& crowd) : crowd_(crowd) {}

  void strike() {
    if (peers_.size() > 300) peers_.pop_front();
    Peer& peer = peers_.emplace_back(crowd_.address, Peer::carrier(count_));
    std::string bytes = peer.wrap(next_trick());
    // Now and then a record or a frame is damaged.
    if (count_ % 10 == 0) bytes[crowd_.random.between(0, 9)] = '\xFF';
    ::send(peer.socket(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  }

 private:
  static std::string repeated(const std::string& line, int times) {
    std::string bytes;
    for (int count = 0; count < times; ++count) bytes += line;
    return bytes;
  }

  std::string next_trick() {
    Random& random = crowd_.random;
    const std::string hello =
        encode(ClientMessage(request::Hello{.name = "M" + std::to_string(++count_ % 1000)}));
    const std::string match = crowd_.duels[random.between(0, 999)].match();
    switch (random.between(0, 9)) {
      case 0:
        return "GET / HTTP/1.1\r\n\r\n";
      case 1:
        return R"({"type":"hel)";
      case 2:
        return hello + std::string(70'000, '[');
      case 3:
        return hello + repeated("{]\n", 2500);
      case 4:
        return hello + repeated(encode(request::History{{0, 20}}), 300);
      case 5:
        return hello + encode(request::Watch{match}) + repeated(encode(request::Chat{"spam"}), 50) +
               encode(request::End{}) + encode(request::Roll{});
      case 6:
        return hello + encode(request::Browse{{0, 100}});
      case 7:
        return hello + create_line("chutes") + '\n';
      case 8:
        return hello + R"({"type":"create","game":"zapper"})" + '\n' + encode(request::Start{});
      default:
        return hello + repeated(encode(request::Replay{{0, 100}, random.between(1, 500)}), 30);
    }
  }

  Crowd& crowd_;
  std::deque<Peer> peers_;
  int count_ = 0;
};

// A table of the server's own bots, whose host asks for a rematch after every game.
void keep_bots_playing(Crowd& crowd, const AnyGame& game, int& games) {
  auto host = std::make_shared<std::weak_ptr<Line>>();
  const auto line = Line::open(
      crowd.io, crowd.address, std::string(title_of(game)), [host, &games](std::string_view text) {
        if (!is_last_state(text)) return;
        ++games;
        host->lock()->send(encode(request::Rematch{}) + encode(request::Start{}));
      });
  *host = line;
  line->send(
      std::format(
          R"({{"type":"create","watch":true,"game":"{}","options":{{"players":2,"pace":0.1}}}})"
          "\n",
          name_of(game)) +
      encode(request::AddBot{Level::easy}) + encode(request::AddBot{Level::daring}) +
      encode(request::Start{}));
}

}  // namespace

bool soak() {
  // Abandoned tables go sooner than usual, so that their number levels off within the run.
  Server server({"--return-seconds", "20", "--abandon-seconds", "30", "--history-mib", "4"});
  const int pid = server.process().pid();
  if (run(Scratch(), {"prlimit", "--pid", std::to_string(pid), "--data=268435456"}).exit_code !=
      0) {
    return false;
  }
  Crowd crowd(server.address());
  int bot_games = 0;
  for (const auto& game : all_games) {
    crowd.add(334, {create_line(name_of(game)), {100, 900}, 1, true});
    keep_bots_playing(crowd, game, bot_games);
  }
  Mischief mischief(crowd);
  crowd.every(50ms, [&] { mischief.strike(); });
  LongLeague league(server.address());
  crowd.every(20ms, [&] { league.step(); });

  std::int64_t surprises = 0;
  std::vector<double> memory;
  for (int minute = 1; minute <= 10; ++minute) {
    crowd.run_for(1min);
    surprises += crowd.tallies.surprises;
    memory.push_back(resident_mib(pid));
    report(std::format("minute {}: {:.1f} MiB, {} matches", minute, memory.back(),
                       crowd.tallies.matches),
           crowd.tallies.replies.summary());
  }
  report("games of the server's own bots", std::to_string(bot_games));
  report("honest matches disturbed", std::to_string(surprises));
  league.stop(0);
  report("games of the tournament", std::format("{} {}", league.games_seen(), league.faults()));
  return surprises == 0 && league.games_seen() > 0 && league.faults().empty() &&
         memory.back() < 1.2 * memory[3];
}

}  // namespace parlor::test
