// A connection to the running server as its owner, for the subcommands.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "platform/asio_fwd.hpp"
#include "platform/tls.hpp"
#include "protocol/contact.hpp"
#include "protocol/skip_to.hpp"

namespace parlor::server {

// Everything throws what went wrong, in a sentence.
class OwnerLink {
 public:
  explicit OwnerLink(const std::string& data_dir);

  template <class Answer>
  Answer ask(const ClientMessage& request) {
    send(request);
    return skip_to<Answer>([this] { return next(); });
  }
  // For a request that has no one answer.
  void insist(const ClientMessage& request) {
    send(request);
    ask<reply::Pong>(request::Ping{});
  }
  const Contact& contact() const { return contact_; }

 private:
  bool reach_server();
  void finish_operation();
  std::string read();
  void decrypt(std::string_view bytes);
  void send(const ClientMessage& message);
  ServerMessage next();

  Contact contact_;
  asio::io_context io_;
  asio::ip::tcp::socket socket_{io_};
  platform::TlsStream tls_{platform::TlsContext::for_clients()};
  bool broken_ = false;
  std::string unread_;
};

}  // namespace parlor::server
