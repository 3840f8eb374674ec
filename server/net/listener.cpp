#include "server/net/listener.hpp"

#include <boost/asio/ip/v6_only.hpp>
#include <fmt/format.h>

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

asio::ip::address unmapped(const asio::ip::address& ip) {
  if (!ip.is_v6() || !ip.to_v6().is_v4_mapped()) return ip;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, ip.to_v6());
}

asio::ip::address address_to_listen_on(const std::string& setting) {
  if (setting.empty()) return asio::ip::address_v6::any();
  if (setting == "localhost") return asio::ip::address_v4::loopback();
  boost::system::error_code error;
  auto ip = asio::ip::make_address(setting, error);
  if (error) {
    throw std::runtime_error("--listen must be an IP address of this machine, not \"" +
                             printable(setting) + "\".");
  }
  return ip;
}

// Some are kept back, so that the database, the leaderboards and the bots never go short.
int connections_that_fit(const Settings& settings) {
  const int limit = platform::raise_descriptor_limit();
  const int kept_back = std::min(32 + settings.max_bots, std::max(limit / 2, 28));
  return std::clamp(limit - kept_back, 1, settings.max_connections);
}

}  // namespace

Listener::Listener(EventLoop& loop, const Settings& settings)
    : loop_(loop),
      settings_(settings),
      acceptor_(loop.io()),
      max_connections_(connections_that_fit(settings)),
      retry_(loop.scheduler(), [this] { accept(); }) {
  auto ip = address_to_listen_on(settings.listen);
  auto error = bind(ip, settings.port);
  if (error == asio::error::address_family_not_supported && settings.listen.empty()) {
    ip = asio::ip::address_v4::any();
    error = bind(ip, settings.port);
  }
  if (error == asio::error::address_in_use && settings.any_port) error = bind(ip, 0);
  if (error == asio::error::address_in_use) {
    throw std::runtime_error(
        fmt::format("Port {} is in use, so stop the other server or choose another with --port.",
                    settings.port));
  }
  if (error) {
    throw std::runtime_error(fmt::format("Cannot listen on {}: {}.",
                                         Address{ip.to_string(), settings.port}.text(),
                                         error.message()));
  }
}

boost::system::error_code Listener::bind(const asio::ip::address& ip, int port) {
  const asio::ip::tcp::endpoint endpoint(ip, static_cast<std::uint16_t>(port));
  boost::system::error_code error;
  acceptor_.close(error);
  acceptor_.open(endpoint.protocol(), error);
  if (!error) acceptor_.set_option(asio::socket_base::reuse_address(true), error);
  if (!error && ip.is_v6()) acceptor_.set_option(asio::ip::v6_only(false), error);
  if (!error) acceptor_.bind(endpoint, error);
  if (!error) acceptor_.listen(asio::socket_base::max_listen_connections, error);
  return error;
}

Address Listener::address() const { return {ip().to_string(), acceptor_.local_endpoint().port()}; }

void Listener::start(Lobby& lobby) {
  lobby_ = &lobby;
  accept();
}

void Listener::accept() {
  acceptor_.async_accept([this](const boost::system::error_code& error, Socket socket) {
    if (loop_.stopping()) return;
    loop_.touch();
    if (!error) {
      welcome(std::move(socket));
      return accept();
    }
    // Out of descriptors, most likely. Trying again at once would spin.
    if (warnings_.take(loop_.scheduler().now())) log::warn("Cannot accept: " + error.message());
    retry_.set_in(Millis(100));
  });
}

void Listener::welcome(Socket socket) {
  boost::system::error_code error;
  const auto from = unmapped(socket.remote_endpoint(error).address());
  if (!error) socket.non_blocking(true, error);
  if (error) return;
  const bool this_machine =
      from.is_loopback() || from == unmapped(socket.local_endpoint(error).address());
  auto quota = this_machine ? nullptr : quotas_.find(from.to_string(), loop_.scheduler().now());
  try {
    check_room(quota.get());
  } catch (const Refusal& refusal) {
    socket.write_some(asio::buffer(encode(error_for(refusal))), error);
    if (warnings_.take(loop_.scheduler().now())) {
      log::warn("Turned away " + from.to_string() + ": " + refusal.what());
    }
    return;
  }
  platform::tune_socket(socket.native_handle());
  std::make_shared<Connection>(std::move(socket), std::move(quota), loop_, *lobby_, traffic_)
      ->start(from_seconds(settings_.hello_seconds));
}

void Listener::check_room(const AddressQuota* quota) const {
  if (traffic_->connections >= max_connections_) {
    throw Refusal(code::limit, "The server is full. Try again later.");
  }
  if (quota != nullptr && quota->connections >= settings_.max_connections_per_address) {
    throw Refusal(code::limit, "Your machine has too many connections to this server.");
  }
}

}  // namespace parlor::server
