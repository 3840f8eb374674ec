// The one server of the user's data directory, which runs for as long as anybody needs it.
#pragma once

#include <memory>

#include "client/net/connection.hpp"
#include "protocol/contact.hpp"

namespace parlor::client {

// They prove the pass, and only to the server that left it.
Credentials owner_credentials(const Contact& contact);

class LocalServer {
 public:
  // Finds the server or starts it, and keeps it running while this object lasts. Throws with the
  // reason if there is none to be had.
  LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;
  ~LocalServer();

  const Contact& contact() const { return contact_; }
  // Opens the server to the LAN while this object lasts. Throws if it cannot.
  reply::Hosting host(const request::Host& request);

 private:
  class Lease;

  bool reach();
  void start();

  Contact contact_;
  std::unique_ptr<Lease> lease_;
  std::string unreachable_because_;
};

}  // namespace parlor::client
