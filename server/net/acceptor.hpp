#pragma once

#include "protocol/address.hpp"
#include "server/net/connection.hpp"

namespace parlor::server {

// One listening socket, for as long as this lives.
class Acceptor {
 public:
  // Binds where `listen`, `port` and `any_port` say, or throws with a sentence for the host.
  Acceptor(EventLoop& loop, const Settings& settings);

  Address address() const;
  asio::ip::address ip() const { return socket_.local_endpoint().address(); }
  void start(std::function<void(Socket)> on_accept);

 private:
  boost::system::error_code bind(const asio::ip::address& ip, int port);
  void accept();

  EventLoop& loop_;
  asio::basic_socket_acceptor<asio::ip::tcp, asio::io_context::executor_type> socket_;
  std::function<void(Socket)> on_accept_;
  TokenBucket<1, 60'000> warnings_;
  Alarm retry_;
  Lifetime lifetime_;
};

}  // namespace parlor::server
