// Forty people at once, each against three hard Chutes bots on a board of their own.
#include <future>

#include "tests/bench/measure.hpp"
#include "tests/support/children.hpp"

namespace parlor::test {
namespace {

class Pupil {
 public:
  Pupil(const Address& server, int number) : peer_(server, std::format("Pupil {}", number)) {
    peer_.send(R"({"type":"create","game":"chutes","options":{"players":4,"pace":0}})");
    for (int count = 0; count < 3; ++count) peer_.send(request::AddBot{Level::hard});
    peer_.send(request::Start{});
  }

  // Plays until that turn comes, or the game ends.
  void play_until(int turn) {
    for (;;) {
      if (state_ && state_->result) return;
      if (state_ && scene().view.turn >= turn) return;
      if (state_ && state_->waiting.contains(0)) {
        peer_.send(std::format(R"({{"type":"{}","seq":{}}})", scene().view.roll ? "move" : "roll",
                               state_->seq));
      }
      state_ = peer_.expect<reply::State>();
      for (const auto& event : scene().events)
        missed_ += int{std::holds_alternative<Timeout>(event)};
    }
  }
  int missed() const { return missed_; }

 private:
  const Scene<Chutes>& scene() const { return std::get<Scene<Chutes>>(state_->scene); }

  Peer peer_;
  std::optional<reply::State> state_;
  int missed_ = 0;
};

}  // namespace

bool bench_classroom() {
  Server server;
  std::vector<std::optional<Pupil>> pupils(40);
  const auto all_at_once = [&](const std::function<void(int)>& action) {
    return time_of([&] {
      std::vector<std::future<void>> running(pupils.size());
      for (int number = 0; number < std::ssize(pupils); ++number) {
        running[number] = std::async(std::launch::async, action, number);
      }
      for (auto& one : running) one.get();
    });
  };
  report("until every bot has played a turn", all_at_once([&](int number) {
           pupils[number].emplace(server.address(), number).play_until(4);
         }));
  double memory = resident_mib(server.process().pid());
  for (const int bots : children_of(server.process().pid())) memory += resident_mib(bots);
  report("the server and its bots", std::format("{:.0f} MiB", memory));
  report("the rest of the games", all_at_once([&](int number) {
           pupils[number]->play_until(std::numeric_limits<int>::max());
         }));
  int missed = 0;
  for (const auto& pupil : pupils) missed += pupil->missed();
  report("missed turns", std::to_string(missed));
  return missed == 0;
}

}  // namespace parlor::test
