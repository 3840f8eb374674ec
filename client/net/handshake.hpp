// One attempt's way from a connected socket to a hello, and its encryption after that.
#pragma once

#include "client/net/connection.hpp"
#include "platform/tls.hpp"

namespace parlor::client {

// Each call appends what must go to the server to `out`.
class Handshake {
 public:
  explicit Handshake(std::string& out);

  // The text in `bytes`. Throws a Refusal if the server does not speak TLS, or has stopped.
  std::string decrypt(std::string_view bytes, std::string& out);
  void encrypt(std::string_view text, std::string& out) { tls_.send(text, out); }

  std::string fingerprint() const { return tls_.peer_fingerprint(); }
  // With proofs in place of its secrets.
  request::Hello answer(const reply::Challenge& challenge, request::Hello hello,
                        const Credentials& credentials) const;

 private:
  platform::TlsStream tls_{platform::TlsContext::for_clients()};
  bool heard_ = false;
};

}  // namespace parlor::client
