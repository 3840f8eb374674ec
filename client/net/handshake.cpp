#include "client/net/handshake.hpp"

namespace parlor::client {

Handshake::Handshake(std::string& out) {
  std::string none;
  tls_.receive({}, none, out);
}

std::string Handshake::decrypt(std::string_view bytes, std::string& out) {
  // A full server says so before it has read a byte. Anybody could have, so no more is believed.
  if (!std::exchange(heard_, true) && bytes.starts_with('{')) {
    if (bytes.contains(R"("code":"limit")")) {
      throw Refusal(code::limit, "it has all the connections that it can take");
    }
    throw Refusal(code::bad_protocol,
                  "it cannot encrypt, so it probably runs Parlor 1.0. Its host must upgrade");
  }
  std::string text;
  const bool was_ready = tls_.ready();
  if (tls_.receive(bytes, text, out) == platform::TlsStream::Status::broken) {
    throw was_ready
        ? Refusal(code::bad_message, "its encryption broke off")
        : Refusal(code::bad_protocol, "it does not speak Parlor's protocol over TLS 1.3");
  }
  if (!was_ready && tls_.ready()) encrypt(encode(ClientMessage(request::Challenge{})), out);
  return text;
}

request::Hello Handshake::answer(const reply::Challenge& challenge, request::Hello hello,
                                 const Credentials& credentials) const {
  const sign_in::Statement statement{fingerprint(), tls_.binding(), challenge.nonce,
                                     credentials.key ? credentials.key->public_key() : "",
                                     hello.name};
  if (credentials.key) {
    hello.key = statement.key;
    hello.signature = credentials.key->sign(statement);
  }
  const auto password = std::exchange(hello.password, std::nullopt);
  if (!credentials.pass.empty()) {
    hello.password_proof = sign_in::prove(credentials.pass, statement);
  } else if (password && challenge.password) {
    hello.password_proof =
        sign_in::prove(sign_in::password_secret(*password, statement.server), statement);
  }
  if (!credentials.code.empty()) hello.code_proof = sign_in::prove(credentials.code, statement);
  return hello;
}

}  // namespace parlor::client
