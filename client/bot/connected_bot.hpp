// Puts a Conversation on a connection.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client/bot/conversation.hpp"
#include "client/net/connection.hpp"

namespace parlor::bot {

class ConnectedBot {
 public:
  // If `hello` has no name, it makes one from `nickname` that nobody else has.
  ConnectedBot(asio::io_context& io, Address address, request::Hello hello,
               client::Credentials credentials, std::string nickname, Conversation conversation,
               std::function<void(const StopPlaying&)> on_stop);

 private:
  void connect();
  void on_trouble(const client::LinkTrouble& trouble);
  void carry_out(const Reaction& reaction);
  void send(const Send& order);
  void cancel_send();

  asio::io_context& io_;
  Address address_;
  request::Hello hello_;
  client::Credentials credentials_;
  std::string nickname_;
  Conversation conversation_;
  std::function<void(const StopPlaying&)> on_stop_;

  int names_tried_ = 0;
  asio::steady_timer timer_;
  // A timer that has fired reports success even after cancel(), so the wait watches this instead.
  std::shared_ptr<ClientMessage> unsent_;
  std::unique_ptr<client::Connection> connection_;
};

}  // namespace parlor::bot
