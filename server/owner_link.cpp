#include "server/owner_link.hpp"

#include <boost/asio/write.hpp>

#include "protocol/codec.hpp"
#include "protocol/sign_in.hpp"

namespace parlor::server {

OwnerLink::OwnerLink(const std::string& data_dir) {
  const auto contact = read_contact(data_dir);
  if (contact) contact_ = *contact;
  if (!contact || !reach_server()) {
    throw std::runtime_error("No server is running with the data directory " + data_dir + ".");
  }
  const sign_in::Statement statement{contact_.fingerprint, tls_.binding(),
                                     ask<reply::Challenge>(request::Challenge{}).nonce, "", "Host"};
  ask<reply::Welcome>(request::Hello{.name = statement.name,
                                     .is_private = true,
                                     .password_proof = sign_in::prove(contact_.pass, statement)});
}

// A server that was killed leaves its contact behind, and anything may have the port by now.
bool OwnerLink::reach_server() {
  socket_.async_connect({asio::ip::make_address(contact_.address.host),
                         static_cast<std::uint16_t>(contact_.address.port)},
                        [this](const boost::system::error_code& error) { broken_ = !!error; });
  finish_operation();
  if (broken_) return false;
  if (contact_.fingerprint.empty()) {
    throw std::runtime_error("The server that is running is of an older version. Restart it.");
  }
  decrypt({});
  for (bool first = true; !tls_.ready() && !broken_; first = false) {
    const std::string bytes = read();
    // A full server says so before it has read a byte.
    if (first && bytes.starts_with('{') && bytes.contains(R"("code":"limit")")) {
      throw std::runtime_error("The server has all the connections that it can take.");
    }
    decrypt(bytes);
  }
  return !broken_ && tls_.peer_fingerprint() == contact_.fingerprint;
}

void OwnerLink::finish_operation() {
  io_.restart();
  io_.run_for(std::chrono::seconds(10));
  if (!io_.stopped()) throw std::runtime_error("The server does not answer.");
}

std::string OwnerLink::read() {
  std::string bytes(4096, '\0');
  socket_.async_read_some(asio::buffer(bytes),
                          [&](const boost::system::error_code& error, std::size_t size) {
                            broken_ = !!error;
                            bytes.resize(size);
                          });
  finish_operation();
  return bytes;
}

void OwnerLink::decrypt(std::string_view bytes) {
  std::string out;
  if (tls_.receive(bytes, unread_, out) != platform::TlsStream::Status::open) broken_ = true;
  boost::system::error_code seen_by_the_next_read;
  asio::write(socket_, asio::buffer(out), seen_by_the_next_read);
}

void OwnerLink::send(const ClientMessage& message) {
  std::string out;
  tls_.send(encode(message), out);
  boost::system::error_code seen_by_the_next_read;
  asio::write(socket_, asio::buffer(out), seen_by_the_next_read);
}

ServerMessage OwnerLink::next() {
  for (;;) {
    const auto end = unread_.find('\n');
    if (end == std::string::npos) {
      if (broken_) throw std::runtime_error("The server closed the connection.");
      decrypt(read());
      continue;
    }
    const std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    json::Document document;
    if (auto message = decode_server_message(document.parse(line))) return std::move(*message);
  }
}

}  // namespace parlor::server
