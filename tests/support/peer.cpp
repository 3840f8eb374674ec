#include "tests/support/peer.hpp"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include "platform/system.hpp"

namespace parlor::test {

Peer::Peer(const Address& address) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (::getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found) !=
      0) {
    throw std::runtime_error(address.text() + " is not a numeric address");
  }
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(found, &::freeaddrinfo);
  socket_ = platform::Descriptor(::socket(found->ai_family, SOCK_STREAM, 0));
  if (::connect(socket_.get(), found->ai_addr, found->ai_addrlen) != 0) {
    platform::throw_errno("Cannot connect to " + address.text());
  }
  platform::tune_socket(socket_.get());
}

Peer::Peer(const Address& address, const std::string& name) : Peer(address) {
  send(request::Hello{.name = name});
  token_ = expect<reply::Welcome>().token;
}

void Peer::encrypt(const platform::TlsContext& context) {
  tls_ = std::make_unique<platform::TlsStream>(context);
  decrypt({});
  while (!tls_->ready()) {
    if (!read_more(patience)) throw std::runtime_error("The handshake failed.");
  }
}

void Peer::decrypt(std::string_view bytes) {
  std::string out;
  ended_ = tls_->receive(bytes, unread_, out) != platform::TlsStream::Status::open;
  write_to_socket(out);
}

void Peer::write(std::string_view bytes) {
  if (!tls_) return write_to_socket(bytes);
  std::string out;
  tls_->send(bytes, out);
  write_to_socket(out);
}

void Peer::write_to_socket(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto size = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size < 0) return;  // The next read tells the test that the other end has gone.
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
}

bool Peer::read_more(std::chrono::milliseconds limit) {
  pollfd readable{socket_.get(), POLLIN, 0};
  if (ended_ || ::poll(&readable, 1, static_cast<int>(limit.count())) <= 0) return false;
  std::array<char, 4096> block{};
  const auto size = ::recv(socket_.get(), block.data(), block.size(), 0);
  ended_ = size <= 0;
  if (ended_) return false;
  const std::string_view bytes(block.data(), static_cast<std::size_t>(size));
  if (tls_) {
    decrypt(bytes);
  } else {
    unread_ += bytes;
  }
  return true;
}

std::optional<std::string> Peer::read_line(std::chrono::milliseconds limit) {
  while (!unread_.contains('\n')) {
    if (!read_more(limit)) return std::nullopt;
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

ServerMessage Peer::next() {
  const auto line = read_line();
  if (!line) throw std::runtime_error(ended_ ? "The connection closed." : "No message came.");
  json::Document document;
  auto message = decode_server_message(document.parse(*line));
  if (!message) throw std::runtime_error("Unknown message: " + *line);
  return std::move(*message);
}

bool Peer::closes() {
  while (read_line()) {
  }
  return ended_;
}

request::Hello Device::hello_for(const Peer& encrypted, const reply::Challenge& challenge) const {
  const sign_in::Statement statement{encrypted.tls().peer_fingerprint(), encrypted.tls().binding(),
                                     challenge.nonce, key.public_key(), name};
  request::Hello hello{.name = name, .key = statement.key, .signature = key.sign(statement)};
  if (!password.empty()) {
    hello.password_proof =
        sign_in::prove(sign_in::password_secret(password, statement.server), statement);
  }
  return hello;
}

Peer Device::connect(const Address& address) const {
  Peer peer(address);
  peer.encrypt();
  peer.send(request::Challenge{});
  peer.send(hello_for(peer, peer.expect<reply::Challenge>()));
  peer.expect<reply::Welcome>();
  return peer;
}

std::string refusal_of(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const ErrorReply& error) {
    return error.code;
  }
  return "";
}

}  // namespace parlor::test
