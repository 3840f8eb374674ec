// A client's link to a server: it says hello, and after a drop comes back with its token.
#pragma once

#include <functional>
#include <memory>

#include "platform/asio_fwd.hpp"
#include "protocol/address.hpp"
#include "protocol/codec.hpp"

namespace parlor::code {

// No server sends this. A message that is JSON but that this version cannot decode is handed on as
// an error with this code, and with its own type as the `request`. The link stays up.
inline constexpr std::string_view unreadable = "unreadable";

}  // namespace parlor::code

namespace parlor::client {

struct LinkTrouble {
  bool retrying = false;  // If not, the connection is finished. A `welcome` ends the retrying.
  std::string code;       // Of the error or notice that the server parted with, if any.
  std::string message;    // A sentence that is safe to print.
};

class Connection {
 public:
  // They run on the event loop, and may destroy the connection.
  struct Handlers {
    std::function<void(const ServerMessage&)> on_message;
    std::function<void(const LinkTrouble&)> on_trouble;
  };

  // A server that never welcomed us is given up at once; a dropped link only after `patience`.
  Connection(asio::io_context& io, Address address, request::Hello hello, Handlers handlers,
             Millis patience = std::chrono::minutes(5));
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Before the first welcome a message waits for it. While rejoining it is dropped.
  void send(const ClientMessage& message);

 private:
  class Link;
  std::shared_ptr<Link> link_;
};

}  // namespace parlor::client
