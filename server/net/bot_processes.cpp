#include "server/net/bot_processes.hpp"

#include <format>
#include <sstream>

#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "platform/child.hpp"
#include "platform/system.hpp"
#include "protocol/codes.hpp"
#include "server/log.hpp"

namespace parlor::server {

struct BotProcesses::Process : std::enable_shared_from_this<Process> {
  Process(asio::io_context& io, const Address& server)
      : child({{platform::sibling_program("parlor-bot"), "--connect", server.text(), "--hired"},
               {},
               platform::Output::capture}),
        input(io, ::dup(child.input())),
        output(io, ::dup(child.output())) {}

  void send(const std::string& line) {
    unsent += line + '\n';
    if (sending.empty()) flush();
  }

  void flush() {
    sending = std::exchange(unsent, {});
    if (sending.empty()) return;
    asio::async_write(
        input, asio::buffer(sending),
        [self = shared_from_this()](const boost::system::error_code& error, std::size_t) {
          if (!error) self->flush();  // The end of its output reports an exit.
        });
  }

  platform::Child child;
  asio::posix::stream_descriptor input;
  asio::posix::stream_descriptor output;
  std::string sending;
  std::string unsent;
  std::string unread;
};

void BotProcesses::hire(const std::string& token, Level level) {
  if (std::ssize(hired_) >= most_) {
    throw Refusal(code::limit, most_ == 0
                                   ? "This server runs no bots."
                                   : "The server runs all the bots that it can. Try again later.");
  }
  play(token, level);
  hired_.emplace(token, Bot{level});
}

void BotProcesses::dismiss(const std::string& token) {
  if (hired_.erase(token) == 0 || !process_) return;
  hired_.empty() ? end_process() : process_->send("drop " + token);
}

void BotProcesses::play(const std::string& token, Level level) {
  try {
    if (!process_) listen(process_ = std::make_shared<Process>(loop_.io(), server_));
  } catch (const std::runtime_error& error) {
    log::error(error.what());
    throw Refusal(code::unsupported, "The server cannot start parlor-bot. Its log says why.");
  }
  process_->send(std::format("play {} {}", token, json::word_for(level)));
}

void BotProcesses::listen(const std::shared_ptr<Process>& process) {
  asio::async_read_until(process->output, asio::dynamic_buffer(process->unread), '\n',
                         [this, process](const boost::system::error_code& error, std::size_t size) {
                           if (process != process_) return;
                           loop_.touch();
                           if (error) return recover_from_exit();
                           const std::string line = process->unread.substr(0, size - 1);
                           process->unread.erase(0, size);
                           listen(process);
                           hear(line);
                         });
}

// A bot is dismissed before it is told the result, so one that is still hired has no cause to stop.
void BotProcesses::hear(const std::string& line) {
  std::istringstream words(line);
  std::string verb;
  std::string token;
  std::string reason;
  std::getline(words >> verb >> token >> std::ws, reason);
  if (verb != "stopped") return log::warn(line);
  if (!hired_.contains(token)) return;
  log::warn("A bot stopped: " + reason);
  restart(token);
}

void BotProcesses::recover_from_exit() {
  // Its pipes close a moment before its status is there.
  const auto status = process_->child.wait(Millis(20));
  log::warn("parlor-bot stopped" + (status ? std::format(" with status {}", *status) : ""));
  end_process();
  for (const auto& [token, bot] : std::map(hired_)) {
    if (hired_.contains(token)) restart(token);  // Giving up one may dismiss others.
  }
}

void BotProcesses::restart(const std::string& token) {
  constexpr int max_restarts = 3;
  Bot& bot = hired_.at(token);
  try {
    if (bot.restarts++ < max_restarts) return play(token, bot.level);
    log::warn("A bot keeps stopping, and is given up.");
  } catch (const Refusal&) {
    log::warn("A bot cannot be started again, and is given up.");
  }
  dismiss(token);
  tell_(token);
}

// It has nothing to save, and is killed once the waits on its pipes have let go of it.
void BotProcesses::end_process() {
  process_->input.close();
  process_->output.close();
  process_.reset();
}

}  // namespace parlor::server
