#include "server/net/bot_processes.hpp"

#include "platform/system.hpp"
#include "protocol/codes.hpp"
#include "server/log.hpp"

namespace parlor::server {

BotProcesses::BotProcesses(EventLoop& loop, Address server, int most)
    : loop_(loop), server_(std::move(server)), most_(most), exits_(loop.io(), SIGCHLD) {
  wait_for_exits();
}

void BotProcesses::hire(const std::string& token, Level level) {
  if (std::ssize(hired_) >= most_) {
    throw Refusal(code::limit, "The server runs all the bots that it can. Try again later.");
  }
  try {
    hired_.emplace(token, Bot{level, launch(token, level)});
  } catch (const std::system_error& error) {
    log::error(error.what());
    throw Refusal(code::unsupported,
                  "The server cannot start parlor-bot: " + error.code().message());
  }
}

std::unique_ptr<platform::Child> BotProcesses::launch(const std::string& token, Level level) const {
  return std::make_unique<platform::Child>(
      platform::Launch{{platform::sibling_program("parlor-bot"), "--connect", server_.text(),
                        "--level", std::string(json::word_for(level)), "--lifeline"},
                       {"PARLOR_TOKEN=" + token, "PARLOR_PASSWORD="}});
}

void BotProcesses::dismiss(const std::string& token) {
  auto bot = hired_.extract(token);
  if (!bot || bot.mapped().process->wait({})) return;
  bot.mapped().process->signal(SIGKILL);  // It has nothing to save.
  dismissed_.push_back(std::move(bot.mapped().process));
}

void BotProcesses::wait_for_exits() {
  exits_.async_wait([this](const boost::system::error_code& cancelled, int /*signal*/) {
    if (cancelled) return;
    std::erase_if(dismissed_, [](const auto& process) { return process->wait({}).has_value(); });
    std::vector<std::string> failed;
    for (auto& [token, bot] : hired_) {
      if (!keep_running(token, bot)) failed.push_back(token);
    }
    for (const std::string& token : failed) {
      if (hired_.erase(token) > 0) tell_(token);
    }
    loop_.touch();
    wait_for_exits();
  });
}

// A bot is dismissed before it is told the result, so one that is still hired has no cause to exit.
bool BotProcesses::keep_running(const std::string& token, Bot& bot) const {
  constexpr int max_restarts = 3;
  const auto exit_code = bot.process->wait({});
  if (!exit_code) return true;
  const bool again = bot.restarts++ < max_restarts;
  log::warn("A bot stopped with status " + std::to_string(*exit_code) +
            (again ? ". Starting it again." : ", and is given up."));
  try {
    if (again) bot.process = launch(token, bot.level);
    return again;
  } catch (const std::system_error& error) {
    log::error(error.what());
    return false;
  }
}

}  // namespace parlor::server
