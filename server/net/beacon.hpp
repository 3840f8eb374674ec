#pragma once

#include <boost/asio/ip/udp.hpp>

#include "protocol/discovery.hpp"
#include "server/net/event_loop.hpp"
#include "server/rates.hpp"

namespace parlor::server {

// Answers clients that look for servers on the LAN. It never speaks first.
class Beacon {
 public:
  // `listening` is where the server accepts players, or any(). Throws if it cannot bind.
  Beacon(EventLoop& loop, const asio::ip::address_v4& listening,
         std::function<discovery::Server()> describe);

 private:
  void listen();

  EventLoop& loop_;
  std::function<discovery::Server()> describe_;
  asio::ip::udp::socket ear_;
  asio::ip::udp::socket mouth_;
  asio::ip::udp::endpoint asker_;
  std::array<char, discovery::datagram_size> input_{};
  TokenBucket<1000, 1> answers_;
  Lifetime lifetime_;
};

}  // namespace parlor::server
