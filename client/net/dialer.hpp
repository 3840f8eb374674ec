// Connects to whichever of a host's addresses answers first.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <vector>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "platform/asio_fwd.hpp"

namespace parlor::client {

// As in RFC 8305, each address gets a short start on the next, so a silent one holds nobody up.
class Dialer : public std::enable_shared_from_this<Dialer> {
 public:
  using Tcp = asio::ip::tcp;
  // Gets the connected socket, or the last error once every address has failed.
  using Handler = std::function<void(const boost::system::error_code&, Tcp::socket&)>;

  // There must be at least one endpoint.
  Dialer(const asio::any_io_executor& executor, std::vector<Tcp::endpoint> endpoints,
         Handler handler);

  void start() { dial_next(); }
  // The handler is not called after this.
  void cancel();

 private:
  void dial_next();
  void on_outcome(const boost::system::error_code& error, Tcp::socket& socket);

  std::vector<Tcp::endpoint> endpoints_;
  Handler handler_;
  asio::steady_timer stagger_;
  std::list<Tcp::socket> sockets_;  // One for each endpoint that has been dialled.
  std::size_t failures_ = 0;
};

}  // namespace parlor::client
