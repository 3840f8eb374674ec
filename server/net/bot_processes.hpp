#pragma once

#include <boost/asio/signal_set.hpp>

#include "platform/child.hpp"
#include "protocol/address.hpp"
#include "server/net/event_loop.hpp"

namespace parlor::server {

// Runs each of the server's bots as a parlor-bot, which plays through the protocol like anyone.
class BotProcesses final : public Bots {
 public:
  BotProcesses(EventLoop& loop, Address server, int most);

  // `tell` gets the token of each bot that keeps failing, and is given up.
  void on_failure(std::function<void(const std::string&)> tell) { tell_ = std::move(tell); }
  void hire(const std::string& token, Level level) override;
  void dismiss(const std::string& token) override;

 private:
  struct Bot {
    Level level = Level::normal;
    std::unique_ptr<platform::Child> process;
    int restarts = 0;
  };
  std::unique_ptr<platform::Child> launch(const std::string& token, Level level) const;
  void wait_for_exits();
  bool keep_running(const std::string& token, Bot& bot) const;

  EventLoop& loop_;
  std::function<void(const std::string&)> tell_;
  Address server_;
  int most_;
  asio::signal_set exits_;
  std::map<std::string, Bot> hired_;
  std::vector<std::unique_ptr<platform::Child>> dismissed_;  // Until they have exited.
};

}  // namespace parlor::server
