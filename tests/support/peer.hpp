// A plain blocking TCP client, as an outside program would write one.
#pragma once

#include "platform/tls.hpp"
#include "protocol/codec.hpp"
#include "protocol/sign_in.hpp"
#include "protocol/skip_to.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {

class Peer {
 public:
  enum class Carrier : std::uint8_t { plain, tls, websocket };
  // Each of them in turn.
  static Carrier carrier(int number) { return static_cast<Carrier>(number % 3); }

  explicit Peer(const Address& address, Carrier carrier = Carrier::plain);
  // Also says hello and waits for the welcome.
  Peer(const Address& address, const std::string& name);
  // The other end of an accepted connection, for tests that play the server.
  explicit Peer(platform::Descriptor socket) : socket_(std::move(socket)) {}

  // Shakes hands, after which all that is written and read goes through TLS. Throws if that fails.
  void encrypt(const platform::TlsContext& context = platform::TlsContext::for_clients());
  const platform::TlsStream& tls() const { return *tls_; }

  // What `write` would put on the wire.
  std::string wrap(std::string_view bytes);
  void write(std::string_view bytes) { write_to_socket(wrap(bytes)); }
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
  void write_to_socket(std::string_view bytes);
  bool read_more(std::chrono::milliseconds limit);
  void decrypt(std::string_view bytes);
  void upgrade();
  void unframe();

  platform::Descriptor socket_;
  std::unique_ptr<platform::TlsStream> tls_;
  std::optional<std::string> frames_;  // On a WebSocket: the start of a frame.
  std::string unread_;
  std::string token_;
  bool ended_ = false;
};

// Somebody with a key, who signs in as our clients do.
struct Device {
  std::string name;
  std::string password{};
  sign_in::DeviceKey key = sign_in::DeviceKey::generate();

  request::Hello hello_for(const Peer& encrypted, const reply::Challenge& challenge) const;
  // Over TLS. Throws an ErrorReply if it is refused.
  Peer connect(const Address& address) const;
};

// The code of the error that `attempt` meets, or nothing.
std::string refusal_of(const std::function<void()>& attempt);

}  // namespace parlor::test
