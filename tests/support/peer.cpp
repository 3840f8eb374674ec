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

void Peer::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto size = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size < 0) return;  // The next read tells the test that the other end has gone.
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
}

std::optional<std::string> Peer::read_line(std::chrono::milliseconds limit) {
  while (unread_.find('\n') == std::string::npos) {
    pollfd readable{socket_.get(), POLLIN, 0};
    if (::poll(&readable, 1, static_cast<int>(limit.count())) <= 0) return std::nullopt;
    std::array<char, 4096> block{};
    const auto size = ::recv(socket_.get(), block.data(), block.size(), 0);
    ended_ = size <= 0;
    if (ended_) return std::nullopt;
    unread_.append(block.data(), static_cast<std::size_t>(size));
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

}  // namespace parlor::test
