// One TCP connection, with the limits on what it may be sent, whatever its carrier.
// Whatever waits on it keeps it alive, and its socket closes when nothing does.
#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "server/lobby.hpp"
#include "server/net/carrier.hpp"
#include "server/net/event_loop.hpp"

namespace parlor::server {

// With the concrete executor, which spares each operation a copy of a type-erased one.
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// What all connections share, and add up to.
struct Traffic {
  Carrier::Terms terms;
  int connections = 0;
  std::size_t unsent_bytes = 0;
  AddressQuotas quotas{};

  // Throws a Refusal if that machine may have no more.
  void require_room(const AddressQuota* quota) const;
};

class Connection final : public Session, public InputSource, Carrier::Ends {
 public:
  Connection(Socket socket, std::shared_ptr<AddressQuota> quota, EventLoop& loop, Lobby& lobby,
             std::shared_ptr<Traffic> traffic);
  ~Connection() override;

  void start(Duration time_for_hello);

  void write(std::string_view lines) override { carrier_.send(lines); }
  void close() override;
  bool congested() const override;

 private:
  void read(Input& input) override;
  void handle_input(const Input& input, std::shared_ptr<InputSource> self) override;
  void wait_to_read(std::shared_ptr<InputSource> self) override;
  void read_now(std::shared_ptr<InputSource> self);
  std::optional<EventLoop::Lane> lane() const;
  void read_in(EventLoop::Lane lane, std::shared_ptr<InputSource> self);
  void end_input(const boost::system::error_code& error);
  void take(std::string_view bytes);
  bool take_line(std::string_view line) override;
  void send_bytes(std::string_view bytes) override;
  void encrypted(std::string binding) override;
  void take_web_request(const std::string& forwarded_for, bool forwarded_https) override;
  std::size_t write_what_fits(std::string_view bytes);
  bool can_wait(std::size_t size) const;
  void write_later();
  void wait_to_write();
  bool make_progress();
  void write_unsent();
  void on_alarm();
  void drop();

  Socket socket_;
  EventLoop& loop_;
  Lobby& lobby_;
  std::shared_ptr<Traffic> traffic_;
  Carrier carrier_;
  std::string unsent_;
  bool closing_ = false;
  Alarm alarm_;  // For the hello, then for a reader that has stalled, and last for closing.
};

}  // namespace parlor::server
