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
  void read() override;
  void handle_input(std::shared_ptr<InputSource> self) override;
  void wait_to_read(std::shared_ptr<InputSource> self) override;
  void end_input(const boost::system::error_code& error);
  void take(std::string_view bytes);
  bool take_line(std::string_view line) override;
  void send_bytes(std::string_view bytes) override;
  void encrypted(std::string binding) override;
  void take_web_request(const std::string& forwarded_for, bool forwarded_https) override;
  std::size_t write_what_fits(std::string_view bytes);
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
  boost::system::error_code read_error_;
  std::size_t read_size_ = 0;
  // Small, so that a client that floods gets one short read before the others have their turn.
  std::array<char, 512> input_{};
  Alarm alarm_;  // For the hello, then for a reader that has stalled, and last for closing.
};

}  // namespace parlor::server
