// A plain blocking TCP client, as an outside program would write one.
#pragma once

#include "protocol/codec.hpp"
#include "protocol/skip_to.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {

class Peer {
 public:
  explicit Peer(const Address& address);
  // Also says hello and waits for the welcome.
  Peer(const Address& address, const std::string& name);
  // The other end of an accepted connection, for tests that play the server.
  explicit Peer(platform::Descriptor socket) : socket_(std::move(socket)) {}

  void write(std::string_view bytes);
  void send(const std::string& line) { write(line + '\n'); }
  void send(const char* line) { send(std::string(line)); }
  void send(const ClientMessage& message) { write(encode(message)); }

  // Nothing once the connection has closed, or if the time runs out.
  std::optional<std::string> read_line(std::chrono::milliseconds limit = patience);
  // Throws if nothing comes.
  ServerMessage next();

  template <class Message>
  Message expect() {
    return skip_to<Message>([this] { return next(); });
  }

  // Reads to the end of the stream, and says whether it came.
  bool closes();
  void close() { socket_ = {}; }
  int socket() const { return socket_.get(); }
  const std::string& token() const { return token_; }

 private:
  platform::Descriptor socket_;
  std::string unread_;
  std::string token_;
  bool ended_ = false;
};

}  // namespace parlor::test
