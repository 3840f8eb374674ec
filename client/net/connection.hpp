// A client's link to a server: it says hello, and after a drop comes back by its key or token.
#pragma once

#include <functional>
#include <memory>

#include "platform/asio_fwd.hpp"
#include "protocol/address.hpp"
#include "protocol/codec.hpp"
#include "protocol/sign_in.hpp"

namespace parlor::code {

// No server sends this. A message that is JSON but that this version cannot decode is handed on as
// an error with this code, and with its own type as the `request`. The link stays up.
inline constexpr std::string_view unreadable = "unreadable";
// Nor this. The server's key is not the one that was expected, and nothing has been proved to it.
inline constexpr std::string_view untrusted = "untrusted";

}  // namespace parlor::code

namespace parlor::client {

struct LinkTrouble {
  bool retrying = false;  // If not, the connection is finished. A `welcome` ends the retrying.
  std::string code;       // Of the error or notice that the server parted with, if any.
  std::string message;    // A sentence that is safe to print.
};

struct ServerIdentity {
  Address address;
  std::string name;
  std::string fingerprint;
};

// What a hello proves, and to whom. The hello's own `password` is proved too, and never sent.
struct Credentials {
  std::optional<sign_in::DeviceKey> key{};
  std::string pass{};  // Of the data directory.
  std::string code{};  // From another device of this name.
  // Asked before anything is proved, unless it has said yes to that key already. Without it, the
  // first server to answer is trusted, and then no other.
  std::function<bool(const ServerIdentity&)> trusts{};
  bool plain = false;  // No TLS and no proofs: the hello goes as it is.
};

class Connection {
 public:
  // They run on the event loop, and may destroy the connection.
  struct Handlers {
    std::function<void(const ServerMessage&)> on_message;
    std::function<void(const LinkTrouble&)> on_trouble;
  };

  static constexpr Millis usual_patience = std::chrono::minutes(5);

  // A server that never welcomed us is given up at once; a dropped link only after `patience`.
  Connection(asio::io_context& io, Address address, request::Hello hello, Handlers handlers,
             Millis patience = usual_patience, Credentials credentials = {});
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
