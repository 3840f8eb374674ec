// A connection for programs that read top to bottom: send, then wait for the answer.
#pragma once

#include <deque>

#include "client/net/connection.hpp"
#include "protocol/text.hpp"

namespace parlor::script {

class Mailbox {
 public:
  Mailbox(asio::io_context& io, const Address& address, const request::Hello& hello);

  void send(const ClientMessage& message) { connection_.send(message); }

  // Runs the event loop, which others may share, until a message comes or the time is up.
  // Throws if the link is lost for good, or on an interrupt.
  std::optional<ServerMessage> poll(Millis patience);
  ServerMessage next();

  // Skips to the next message of this type. Throws if an error comes first.
  template <class Message>
  Message expect() {
    for (;;) {
      ServerMessage message = next();
      if (auto* wanted = std::get_if<Message>(&message)) return std::move(*wanted);
      if (const auto* error = std::get_if<reply::Error>(&message)) {
        throw std::runtime_error(printable(error->message));
      }
    }
  }

 private:
  asio::io_context& io_;
  std::deque<ServerMessage> unread_;
  std::optional<std::string> lost_;
  client::Connection connection_;
};

}  // namespace parlor::script
