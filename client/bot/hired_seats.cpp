#include "client/bot/hired_seats.hpp"

#include <future>
#include <iostream>
#include <map>
#include <print>
#include <sstream>

#include "client/bot/catalog.hpp"
#include "client/bot/connected_bot.hpp"
#include "client/bot/seed.hpp"
#include "platform/system.hpp"
#include "protocol/text.hpp"

namespace parlor::bot {
namespace {

void report_stop(const std::string& token, std::string_view reason) {
  std::print("stopped {} {}\n", token, printable(reason));
  std::fflush(stdout);
}

// Each has a thread, so that one's long thought holds up no other.
class HiredSeat {
 public:
  HiredSeat(const Address& server, const std::string& token, Level level)
      : thread_(std::async(std::launch::async, &HiredSeat::play, this, server, token, level)) {}
  ~HiredSeat() { stop(); }

  void stop() { io_.stop(); }
  bool has_stopped() const { return thread_.wait_for(Millis(0)) == std::future_status::ready; }

 private:
  void play(const Address& server, const std::string& token, Level level) {
    try {
      Conversation conversation(std::nullopt, [level](const AnyGame& game) {
        return strategy_for(game, level, Random(fresh_seed()));
      });
      const ConnectedBot connected(io_, server, {.token = token}, {}, "bot",
                                   std::move(conversation), [&](const StopPlaying& how) {
                                     report_stop(token, how.message);
                                     stop();
                                   });
      io_.run();
    } catch (const std::exception& error) {
      report_stop(token, error.what());
    }
  }

  asio::io_context io_{1};
  std::future<void> thread_;  // Its destructor waits for the thread.
};

}  // namespace

void play_hired_seats(const Address& server) {
  if (sodium_init() < 0) throw std::runtime_error("The system has no source of random numbers.");
  platform::raise_descriptor_limit();
  std::map<std::string, std::unique_ptr<HiredSeat>> playing;
  std::vector<std::unique_ptr<HiredSeat>> dropped;  // Until they have finished their thought.
  for (std::string line; std::getline(std::cin, line);) {
    std::string verb;
    std::string token;
    std::string level_word;
    std::istringstream(line) >> verb >> token >> level_word;
    const auto level = json::from_word<Level>(level_word);
    if (verb == "play" ? !level : verb != "drop" || token.empty()) {
      throw std::runtime_error("Each line must be play TOKEN LEVEL or drop TOKEN.");
    }
    std::erase_if(dropped, [](const auto& seat) { return seat->has_stopped(); });
    if (auto old = playing.extract(token)) dropped.emplace_back(std::move(old.mapped()))->stop();
    try {
      if (verb == "play")
        playing.emplace(token, std::make_unique<HiredSeat>(server, token, *level));
    } catch (const std::exception& error) {  // The system is out of threads or descriptors.
      report_stop(token, error.what());
    }
  }
}

}  // namespace parlor::bot
