// kill -9 at random moments, with many matches and a tournament in play over every carrier.
// PARLOR_KILLS sets how many times.
#include <csignal>
#include <thread>

#include "platform/system.hpp"
#include "server/records/standings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/league.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

// Two players who play match after match, and remember the latest state that either saw.
class Regulars {
 public:
  Regulars(int number, const Address& address) : number_(number), address_(address) {}

  void connect() {
    peers_.clear();
    playing_ = false;
    for (const Seat seat : {0, 1}) {
      Peer& peer = peers_.emplace_back(address_, Peer::carrier(number_ / 3 + seat));
      peer.send(request::Hello{.name = name(seat), .token = tokens_[seat]});
      const auto welcome = peer.expect<reply::Welcome>();
      tokens_[seat] = welcome.token;
      seated_[seat] = welcome.rejoined;
      if (!seen_.empty()) REQUIRE(welcome.rejoined);
    }
    resume();
  }

  // Throws once the server has gone.
  void step() {
    if (!playing_) return begin();
    for (const Seat seat : {0, 1}) peers_[seat].write(simple_answer(latest_[seat], seat));
    for (const Seat seat : {0, 1}) hear(seat);
    if (is_last_state(seen_)) playing_ = false;
  }

  // What had reached the sockets counts as seen.
  void drain() {
    for (Peer& peer : peers_) {
      while (const auto line = peer.read_line()) note(*line);
    }
  }

  std::string name(Seat seat) const { return std::to_string(number_) + (seat == 0 ? "a" : "b"); }
  int results_seen() const { return results_; }

 private:
  void resume() {
    std::array<reply::Table, 2> tables;
    for (const Seat seat : {0, 1}) {
      if (seated_[seat]) tables[seat] = peers_[seat].expect<reply::Table>();
    }
    if (seen_.empty() && tables[0].phase != Phase::playing) return;
    const std::string before = seen_;
    for (const Seat seat : {0, 1}) hear(seat);
    playing_ = !is_last_state(seen_);
    if (before.empty()) return;
    // One more step may have been stored but not yet told.
    const int gained = number_after(latest_[0], "seq") - number_after(before, "seq");
    REQUIRE(Range{0, 1}.contains(gained));
    if (gained == 0) REQUIRE(view_in(latest_[0]) == view_in(before));
  }

  void begin() {
    seen_.clear();
    for (const Seat seat : {0, 1}) {
      if (!seated_[seat]) continue;
      peers_[seat].send(request::Quit{});
      peers_[seat].expect<reply::Left>();
    }
    peers_[0].send(create_line(name_of(all_games[number_ % all_games.size()])));
    peers_[1].send(request::Join{peers_[0].expect<reply::Joined>().match});
    peers_[1].expect<reply::Joined>();
    peers_[0].send(request::Start{});
    seated_ = {true, true};
    for (const Seat seat : {0, 1}) hear(seat);
    playing_ = true;
  }

  void hear(Seat seat) {
    do {
      latest_[seat] = peers_[seat].read_line().value();
    } while (!is_state(latest_[seat]));
    note(latest_[seat]);
  }

  void note(const std::string& line) {
    if (!is_state(line) || number_after(line, "seq") <= number_after(seen_, "seq")) return;
    seen_ = line;
    results_ += int{is_last_state(line)};
  }

  int number_;
  Address address_;
  std::vector<Peer> peers_;
  std::array<std::optional<std::string>, 2> tokens_;
  std::array<bool, 2> seated_{};
  std::array<std::string, 2> latest_;
  std::string seen_;
  bool playing_ = false;
  int results_ = 0;
};

void play_until_killed(Server& server, std::vector<Regulars>& all, LongLeague& league,
                       std::chrono::microseconds delay) {
  std::thread killer([&] {
    std::this_thread::sleep_for(delay);
    server.process().signal(SIGKILL);
  });
  try {
    for (;;) {
      for (Regulars& regulars : all) regulars.step();
      league.step();
    }
  } catch (const std::exception&) {
    killer.join();
  }
  REQUIRE(server.process().wait(patience) == 128 + SIGKILL);
  for (Regulars& regulars : all) regulars.drain();
  league.step();
}

TEST_CASE("Killing the server loses no state that was seen, and counts no result twice", "[kill]") {
  Server server;
  std::vector<Regulars> all;
  all.reserve(30);
  for (int number = 0; number < 30; ++number) all.emplace_back(number, server.address()).connect();
  LongLeague league(server.address());
  Random random(9);
  const auto has_results = [&] {
    return all.front().results_seen() > 0 && league.games_seen() > 0;
  };
  const int kills = std::stoi(platform::environment("PARLOR_KILLS").value_or("8"));
  int killed = 0;
  for (; killed < kills || !has_results(); ++killed) {
    play_until_killed(server, all, league,
                      std::chrono::microseconds(random.between(1000, 400'000)));
    server.start();
    for (Regulars& regulars : all) regulars.connect();
    league.connect();
    REQUIRE_THAT(league.faults(), Catch::Matchers::Equals(""));
  }
  league.stop(killed);
  CHECK_THAT(league.faults(), Catch::Matchers::Equals(""));
  server.process().close_input();
  REQUIRE(server.process().wait(patience) == 0);

  for (std::size_t number = 0; number < all.size(); ++number) {
    const std::string game(name_of(all_games[number % all_games.size()]));
    const auto standings = server::Standings::from_csv(
        platform::read_file(server.data_dir() / "leaderboards" / (game + ".csv"), 1 << 20)
            .value_or(""));
    for (const Seat seat : {0, 1}) {
      CHECK(standings.find(all[number].name(seat)).value_or(server::Tally{}).played ==
            all[number].results_seen());
    }
  }
}

}  // namespace
}  // namespace parlor::test
