#include "client/bot/arena/seat_socket.hpp"

#include <array>
#include <format>

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace parlor::arena {

SeatSocket::SeatSocket() : listener_(::socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (!listener_ || ::bind(listener(), general, size) != 0 || ::listen(listener(), 16) != 0 ||
      ::getsockname(listener(), general, &size) != 0) {
    platform::throw_errno("Cannot open a port for a program");
  }
  ::fcntl(listener(), F_SETFL, O_NONBLOCK);
  port_ = ntohs(address.sin_port);
}

const platform::TlsContext& SeatSocket::tls_context() {
  static const platform::TlsContext context(platform::make_certificate());
  return context;
}

std::string SeatSocket::address() const { return std::format("127.0.0.1:{}", port_); }

platform::Descriptor SeatSocket::accept() {
  platform::Descriptor caller(::accept(listener(), nullptr, nullptr));
  if (!caller && (errno == EMFILE || errno == ENFILE)) {
    platform::throw_errno("Cannot take a program's connection");
  }
  return caller;
}

void SeatSocket::adopt(platform::Descriptor connection) {
  connection_ = std::move(connection);
  const int on = 1;
  ::setsockopt(connection_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  // Or each closed connection would hold its port for a minute, and a long run use them all up.
  const linger at_once{1, 0};
  ::setsockopt(connection_.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  heard_ = false;
  tls_.reset();
  lines_ = LineSplitter(max_client_line);
  unsent_.clear();
}

void SeatSocket::read(const std::function<void(std::string_view)>& on_line) {
  std::array<char, 4096> block{};
  const auto size = ::recv(connection(), block.data(), block.size(), MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (size <= 0) return hang_up();

  std::string_view bytes(block.data(), static_cast<std::size_t>(size));
  if (!std::exchange(heard_, true) && bytes.front() == platform::tls_first_byte) {
    tls_.emplace(tls_context());
  }
  std::string text;
  bool open = true;
  if (tls_) {
    open = tls_->receive(bytes, text, unsent_) == platform::TlsStream::Status::open;
    bytes = text;
    flush();
  }
  while (const auto line = lines_.next(bytes)) on_line(*line);
  if (!open) hang_up();
}

void SeatSocket::send(std::string_view text) {
  if (!connection_) return;
  if (tls_) {
    tls_->send(text, unsent_);
  } else {
    unsent_ += text;
  }
  flush();
}

void SeatSocket::flush() {
  if (unsent_.empty()) return;
  // A read reports a dead connection.
  const auto sent =
      ::send(connection(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
}

}  // namespace parlor::arena
