#pragma once

#include "protocol/address.hpp"
#include "server/net/connection.hpp"

namespace parlor::server {

// Accepts connections, as many as the limits allow.
class Listener {
 public:
  // Binds, or throws with a sentence for the host.
  Listener(EventLoop& loop, const Settings& settings);

  Address address() const;
  asio::ip::address ip() const { return acceptor_.local_endpoint().address(); }
  void start(Lobby& lobby);

 private:
  boost::system::error_code bind(const asio::ip::address& ip, int port);
  void accept();
  void welcome(Socket socket);
  void check_room(const AddressQuota* quota) const;

  EventLoop& loop_;
  const Settings& settings_;
  Lobby* lobby_ = nullptr;
  asio::basic_socket_acceptor<asio::ip::tcp, asio::io_context::executor_type> acceptor_;
  int max_connections_;
  std::shared_ptr<Traffic> traffic_ = std::make_shared<Traffic>();
  AddressQuotas quotas_;
  TokenBucket<1, 60'000> warnings_;
  Alarm retry_;
};

}  // namespace parlor::server
