#include "server/net/beacon.hpp"

#include "platform/system.hpp"

namespace parlor::server {
namespace {

// A server on one address hears the broadcasts of that address's network alone.
asio::ip::address_v4 address_to_hear(const asio::ip::address_v4& listening) {
  for (const auto& interface : platform::interfaces()) {
    if (interface.address == listening.to_string() && !interface.broadcast.empty()) {
      return asio::ip::make_address_v4(interface.broadcast);
    }
  }
  return listening;
}

}  // namespace

Beacon::Beacon(EventLoop& loop, const asio::ip::address_v4& listening,
               std::function<discovery::Server()> describe)
    : loop_(loop),
      describe_(std::move(describe)),
      ear_(loop.io(), asio::ip::udp::v4()),
      mouth_(loop.io(), asio::ip::udp::v4()) {
  platform::share_port(ear_.native_handle());
  ear_.bind({address_to_hear(listening), discovery::port});
  // Clients connect to the address that the answer comes from. It comes from the port that they
  // asked, so that a firewall can tell it is an answer.
  if (!listening.is_unspecified()) {
    platform::share_port(mouth_.native_handle());
    mouth_.bind({listening, discovery::port});
  } else {
    mouth_.close();
  }
  listen();
}

void Beacon::listen() {
  ear_.async_receive_from(
      asio::buffer(input_), asker_,
      lifetime_.guard([this](boost::system::error_code error, std::size_t size) {
        if (!error && answers_.take(loop_.scheduler().now())) {
          const std::string answer = discovery::answer({input_.data(), size}, describe_());
          auto& socket = mouth_.is_open() ? mouth_ : ear_;
          socket.non_blocking(true, error);
          if (!answer.empty()) socket.send_to(asio::buffer(answer), asker_, 0, error);
        }
        listen();
      }));
}

}  // namespace parlor::server
