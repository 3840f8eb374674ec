#pragma once

#include "server/net/acceptor.hpp"

namespace parlor::server {

// Takes the sockets of every acceptor to the lobby, as many as the limits allow.
class Listener {
 public:
  Listener(EventLoop& loop, const Settings& settings, Lobby& lobby,
           const platform::TlsContext& tls);

  void listen_to(Acceptor& acceptor);

 private:
  void welcome(Socket socket);
  void check_room(const AddressQuota* quota) const;

  EventLoop& loop_;
  const Settings& settings_;
  Lobby& lobby_;
  int max_connections_;
  std::shared_ptr<Traffic> traffic_;
  TokenBucket<1, 60'000> warnings_;
};

}  // namespace parlor::server
