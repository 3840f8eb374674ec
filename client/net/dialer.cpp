#include "client/net/dialer.hpp"

namespace parlor::client {

Dialer::Dialer(const asio::any_io_executor& executor, std::vector<Tcp::endpoint> endpoints,
               Handler handler)
    : endpoints_(std::move(endpoints)), handler_(std::move(handler)), stagger_(executor) {}

void Dialer::cancel() {
  handler_ = nullptr;
  stagger_.cancel();
  boost::system::error_code ignored;
  for (Tcp::socket& socket : sockets_) socket.close(ignored);
}

void Dialer::dial_next() {
  if (!handler_ || sockets_.size() == endpoints_.size()) return;
  const Tcp::endpoint& endpoint = endpoints_[sockets_.size()];
  Tcp::socket& socket = sockets_.emplace_back(stagger_.get_executor());
  socket.async_connect(
      endpoint, [self = shared_from_this(), &socket](const boost::system::error_code& error) {
        self->on_outcome(error, socket);
      });
  stagger_.expires_after(std::chrono::milliseconds(250));
  stagger_.async_wait([self = shared_from_this()](const boost::system::error_code& error) {
    if (!error) self->dial_next();
  });
}

void Dialer::on_outcome(const boost::system::error_code& error, Tcp::socket& socket) {
  if (!handler_) return;
  if (error && ++failures_ < endpoints_.size()) return dial_next();
  const Handler handler = std::move(handler_);
  Tcp::socket chosen = std::move(socket);
  cancel();
  handler(error, chosen);
}

}  // namespace parlor::client
