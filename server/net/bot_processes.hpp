#pragma once

#include <map>

#include "protocol/address.hpp"
#include "server/net/event_loop.hpp"

namespace parlor::server {

// Has one `parlor-bot --hired` play all the server's bots, through the protocol like anyone. It
// runs only while it has a seat.
class BotProcesses final : public Bots {
 public:
  BotProcesses(EventLoop& loop, Address server, int most)
      : loop_(loop), server_(std::move(server)), most_(most) {}

  // `tell` gets the token of each bot that keeps failing, and is given up.
  void on_failure(std::function<void(const std::string&)> tell) { tell_ = std::move(tell); }
  void hire(const std::string& token, Level level) override;
  void dismiss(const std::string& token) override;

 private:
  struct Bot {
    Level level = Level::normal;
    int restarts = 0;
  };
  struct Process;

  void play(const std::string& token, Level level);
  void listen(const std::shared_ptr<Process>& process);
  void hear(const std::string& line);
  void recover_from_exit();
  void restart(const std::string& token);
  void end_process();

  EventLoop& loop_;
  std::function<void(const std::string&)> tell_;
  Address server_;
  int most_;
  std::map<std::string, Bot> hired_;
  std::shared_ptr<Process> process_;
};

}  // namespace parlor::server
