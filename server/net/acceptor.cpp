#include "server/net/acceptor.hpp"

#include <format>

#include <boost/asio/ip/v6_only.hpp>

#include "protocol/text.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

asio::ip::address address_to_listen_on(const std::string& setting) {
  if (setting.empty()) return asio::ip::address_v6::any();
  if (setting == "localhost") return asio::ip::address_v4::loopback();
  boost::system::error_code error;
  auto ip = asio::ip::make_address(unambiguous_host(setting), error);
  if (error) {
    throw std::runtime_error("--listen must be an IP address of this machine, not \"" +
                             printable(setting) + "\".");
  }
  return ip;
}

}  // namespace

Acceptor::Acceptor(EventLoop& loop, const Settings& settings)
    : loop_(loop), socket_(loop.io()), retry_(loop.scheduler(), [this] { accept(); }) {
  auto ip = address_to_listen_on(settings.listen);
  auto error = bind(ip, settings.port);
  if (error == asio::error::address_family_not_supported && settings.listen.empty()) {
    ip = asio::ip::address_v4::any();
    error = bind(ip, settings.port);
  }
  if (error == asio::error::address_in_use && settings.any_port) error = bind(ip, 0);
  if (error == asio::error::address_in_use) {
    throw std::runtime_error(
        std::format("Port {} is in use, so stop the other server or choose another with --port.",
                    settings.port));
  }
  if (error) {
    throw std::runtime_error(std::format("Cannot listen on {}: {}.",
                                         Address{ip.to_string(), settings.port}.text(),
                                         error.message()));
  }
}

boost::system::error_code Acceptor::bind(const asio::ip::address& ip, int port) {
  const asio::ip::tcp::endpoint endpoint(ip, static_cast<std::uint16_t>(port));
  boost::system::error_code error;
  socket_.close(error);
  socket_.open(endpoint.protocol(), error);
  if (!error) socket_.set_option(asio::socket_base::reuse_address(true), error);
  if (!error && ip.is_v6()) socket_.set_option(asio::ip::v6_only(false), error);
  if (!error) socket_.bind(endpoint, error);
  if (!error) socket_.listen(asio::socket_base::max_listen_connections, error);
  return error;
}

Address Acceptor::address() const { return {ip().to_string(), socket_.local_endpoint().port()}; }

void Acceptor::start(std::function<void(Socket)> on_accept) {
  on_accept_ = std::move(on_accept);
  accept();
}

void Acceptor::accept() {
  socket_.async_accept(
      lifetime_.guard([this](const boost::system::error_code& error, Socket socket) {
        if (loop_.stopping()) return;
        loop_.touch();
        if (!error) {
          on_accept_(std::move(socket));
          return accept();
        }
        // Out of descriptors, most likely. Trying again at once would spin.
        if (warnings_.take(loop_.scheduler().now())) log::warn("Cannot accept: " + error.message());
        retry_.set_in(Millis(100));
      }));
}

}  // namespace parlor::server
