// A connection for programs that read top to bottom: send, then wait for the answer.
#pragma once

#include <deque>

#include "client/net/connection.hpp"
#include "protocol/skip_to.hpp"

namespace parlor::tankwar::cli {

class Mailbox {
 public:
  Mailbox(asio::io_context& io, const Address& address, const request::Hello& hello);

  void send(const ClientMessage& message) { connection_.send(message); }

  // Runs the event loop, which others may share, until a message comes or the time is up.
  // Throws if the link is lost for good, or on an interrupt.
  std::optional<ServerMessage> poll(Millis patience);
  ServerMessage next();

  template <class Message>
  Message expect() {
    return skip_to<Message>([this] { return next(); });
  }

 private:
  asio::io_context& io_;
  std::deque<ServerMessage> unread_;
  std::optional<std::string> lost_;
  client::Connection connection_;
};

}  // namespace parlor::tankwar::cli
