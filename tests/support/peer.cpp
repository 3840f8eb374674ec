#include "tests/support/peer.hpp"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include "platform/system.hpp"

namespace parlor::test {

namespace {

// With a mask of zeros, which leaves the text as it is.
std::string masked_frame(std::string_view text) {
  const int size_bytes = text.size() < 126 ? 0 : text.size() < 65536 ? 2 : 8;
  const std::size_t mark = size_bytes == 0 ? text.size() : size_bytes == 2 ? 126 : 127;
  std::string frame{'\x81', static_cast<char>(0x80 | mark)};
  for (int byte = size_bytes; byte-- > 0;) frame += static_cast<char>(text.size() >> (8 * byte));
  return frame.append(4, '\0').append(text);
}

}  // namespace

Peer::Peer(const Address& address, Carrier carrier) {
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
  if (carrier == Carrier::tls) encrypt();
  if (carrier == Carrier::websocket) upgrade();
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

void Peer::upgrade() {
  write(
      "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
  const std::string status = read_line().value_or("no answer");
  if (!status.starts_with("HTTP/1.1 101")) throw std::runtime_error("No WebSocket: " + status);
  while (read_line().value_or("\r") != "\r") {
  }
  frames_ = std::exchange(unread_, {});
}

// The server sends each line as one frame.
void Peer::unframe() {
  std::string& bytes = frames_.value();
  while (bytes.size() >= 2) {
    std::size_t size = static_cast<unsigned char>(bytes[1]);
    const std::size_t head = size < 126 ? 2 : size == 126 ? 4 : 10;
    if (bytes.size() < head) return;
    if (head > 2) size = 0;
    for (std::size_t at = 2; at < head; ++at) {
      size = size << 8U | static_cast<unsigned char>(bytes[at]);
    }
    if (bytes.size() < head + size) return;
    if (bytes[0] == '\x81') unread_.append(bytes, head, size) += '\n';
    if (bytes[0] == '\x88') ended_ = true;
    bytes.erase(0, head + size);
  }
}

std::string Peer::wrap(std::string_view bytes) {
  std::string text(frames_ ? "" : bytes);
  while (frames_ && !bytes.empty()) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    text += masked_frame(line);
    bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
  }
  if (!tls_) return text;
  std::string out;
  tls_->send(text, out);
  return out;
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
  } else if (frames_) {
    *frames_ += bytes;
    unframe();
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
