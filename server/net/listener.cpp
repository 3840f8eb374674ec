#include "server/net/listener.hpp"

#include "platform/system.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

asio::ip::address unmapped(const asio::ip::address& ip) {
  if (!ip.is_v6() || !ip.to_v6().is_v4_mapped()) return ip;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, ip.to_v6());
}

// Some are kept back, so that the database, the leaderboards and the bots never go short.
int connections_that_fit(const Settings& settings) {
  const int limit = platform::raise_descriptor_limit();
  const int kept_back = std::min(96, std::max(limit / 2, 28));
  return std::clamp(limit - kept_back, 1, settings.max_connections);
}

}  // namespace

Listener::Listener(EventLoop& loop, const Settings& settings, Lobby& lobby,
                   const platform::TlsContext& tls)
    : loop_(loop),
      settings_(settings),
      lobby_(lobby),
      max_connections_(connections_that_fit(settings)),
      traffic_(std::make_shared<Traffic>(Traffic{{tls, settings}})) {}

void Listener::listen_to(Acceptor& acceptor) {
  acceptor.start([this](Socket socket) { welcome(std::move(socket)); });
}

void Listener::welcome(Socket socket) {
  boost::system::error_code error;
  const auto from = unmapped(socket.remote_endpoint(error).address());
  if (!error) socket.non_blocking(true, error);
  if (error) return;
  const bool this_machine =
      from.is_loopback() || from == unmapped(socket.local_endpoint(error).address());
  auto quota =
      this_machine ? nullptr : traffic_->quotas.find(from.to_string(), loop_.scheduler().now());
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
  const auto connection =
      std::make_shared<Connection>(std::move(socket), std::move(quota), loop_, lobby_, traffic_);
  connection->address = from.to_string();
  connection->start(from_seconds(settings_.hello_seconds));
}

void Listener::check_room(const AddressQuota* quota) const {
  if (traffic_->connections >= max_connections_) {
    throw Refusal(code::limit, "The server is full. Try again later.");
  }
  traffic_->require_room(quota);
}

}  // namespace parlor::server
