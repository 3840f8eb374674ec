// All that screens need of the network, so that tests can stand in for it.
#pragma once

#include "client/net/connection.hpp"
#include "client/net/discovery.hpp"

namespace parlor::tui {

class Network {
 public:
  // Sends on a connection, which closes when the function is destroyed.
  using Link = std::function<void(const ClientMessage&)>;
  // Gives the servers found so far. The search stops when the function is destroyed.
  using Search = std::function<std::vector<client::FoundServer>()>;

  virtual ~Network() = default;

  virtual Link connect(const Address& address, const request::Hello& hello,
                       client::Connection::Handlers handlers, Millis patience,
                       client::Credentials credentials) = 0;
  virtual Search search() = 0;
};

}  // namespace parlor::tui
