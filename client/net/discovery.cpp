#include "client/net/discovery.hpp"

#include <algorithm>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "platform/system.hpp"

namespace parlor::client {

void ServerList::add(FoundServer heard) {
  const auto known = std::ranges::find_if(
      servers_, [&](const FoundServer& server) { return server.about.id == heard.about.id; });
  if (known == servers_.end()) {
    if (servers_.size() < capacity) servers_.push_back(std::move(heard));
    return;
  }
  // A server answers on every interface. Keep to one address, and to one that friends can use.
  if (known->address == heard.address || known->address.host.starts_with("127.")) {
    *known = std::move(heard);
  }
}

void ServerList::forget_silent(std::chrono::steady_clock::time_point now) {
  std::erase_if(servers_,
                [&](const FoundServer& server) { return now - server.heard_at > memory; });
}

class Discovery::Asker : public std::enable_shared_from_this<Asker> {
 public:
  explicit Asker(asio::io_context& io) : socket_(io, Udp::endpoint(Udp::v4(), 0)), timer_(io) {
    socket_.set_option(asio::socket_base::broadcast(true));
    socket_.non_blocking(true);
  }

  void ask() {
    list_.forget_silent(std::chrono::steady_clock::now());
    const std::string question = discovery::question();
    // Each interface by its own address, which needs no default route.
    for (const auto& interface : platform::interfaces()) {
      if (interface.broadcast.empty()) continue;
      const Udp::endpoint everybody(asio::ip::make_address(interface.broadcast), discovery::port);
      boost::system::error_code ignored;  // One dead interface must not hide the others.
      socket_.send_to(asio::buffer(question), everybody, 0, ignored);
    }
    timer_.expires_after(std::chrono::seconds(1));
    timer_.async_wait([self = shared_from_this()](const boost::system::error_code&) {
      if (self->socket_.is_open()) self->ask();
    });
  }

  void listen() {
    socket_.async_receive_from(
        asio::buffer(datagram_), sender_,
        [self = shared_from_this()](const boost::system::error_code& error, std::size_t size) {
          if (!self->socket_.is_open()) return;
          if (!error) self->hear({self->datagram_.data(), size});
          self->listen();
        });
  }

  void stop() {
    boost::system::error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

  const ServerList& list() const { return list_; }

 private:
  using Udp = asio::ip::udp;

  void hear(std::string_view datagram) {
    const auto server = discovery::read_answer(datagram);
    if (!server) return;
    list_.add(
        {{sender_.address().to_string(), server->port}, *server, std::chrono::steady_clock::now()});
  }

  Udp::socket socket_;
  asio::steady_timer timer_;
  Udp::endpoint sender_;
  std::array<char, discovery::datagram_size> datagram_{};
  ServerList list_;
};

Discovery::Discovery(asio::io_context& io) : asker_(std::make_shared<Asker>(io)) {
  asker_->listen();
  asker_->ask();
}

Discovery::~Discovery() { asker_->stop(); }

const std::vector<FoundServer>& Discovery::servers() const { return asker_->list().servers(); }

}  // namespace parlor::client
