#pragma once

#include <functional>

#include "platform/descriptor.hpp"
#include "platform/tls.hpp"
#include "protocol/limits.hpp"
#include "protocol/lines.hpp"

namespace parlor::arena {

// A port on loopback for one program, and its one connection, plain or through TLS. Nothing blocks.
class SeatSocket {
 public:
  SeatSocket();

  static const platform::TlsContext& tls_context();

  std::string address() const;
  // These are -1 when closed.
  int listener() const { return listener_.get(); }
  int connection() const { return connection_.get(); }

  platform::Descriptor accept();
  // In place of any earlier connection.
  void adopt(platform::Descriptor connection);
  void stop_listening() { listener_ = {}; }
  void hang_up() { connection_ = {}; }

  // Hands over the lines of one read. Throws a Refusal for a line that is too long.
  void read(const std::function<void(std::string_view)>& on_line);
  void send(std::string_view text);
  void flush();
  std::size_t unsent() const { return unsent_.size(); }

 private:
  platform::Descriptor listener_;
  platform::Descriptor connection_;
  int port_ = 0;
  bool heard_ = false;
  std::optional<platform::TlsStream> tls_;
  LineSplitter lines_{max_client_line};
  std::string unsent_;
};

}  // namespace parlor::arena
