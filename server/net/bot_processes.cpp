#include "server/net/bot_processes.hpp"

#include "platform/system.hpp"
#include "protocol/codes.hpp"
#include "server/log.hpp"

namespace parlor::server {

BotProcesses::BotProcesses(EventLoop& loop, Address server, int most)
    : server_(std::move(server)), most_(most), exits_(loop.io(), SIGCHLD) {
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
    for (auto& [token, bot] : hired_) restart_if_failed(token, bot);
    wait_for_exits();
  });
}

void BotProcesses::restart_if_failed(const std::string& token, Bot& bot) const {
  constexpr int max_restarts = 3;
  const int exit_code = bot.process->wait({}).value_or(0);
  if (exit_code == 0 || bot.restarts == max_restarts) return;
  ++bot.restarts;
  log::warn("A bot stopped with status " + std::to_string(exit_code) + ". Starting it again.");
  try {
    bot.process = launch(token, bot.level);
  } catch (const std::system_error& error) {
    log::error(error.what());
  }
}

}  // namespace parlor::server
