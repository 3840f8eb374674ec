#include "client/net/local_server.hpp"

#include <deque>
#include <thread>

#include <boost/asio/io_context.hpp>

#include "client/net/connection.hpp"
#include "client/net/server_process.hpp"
#include "protocol/skip_to.hpp"

namespace parlor::client {

Credentials owner_credentials(const Contact& contact) {
  return {.pass = contact.pass,
          .trusts = [fingerprint = contact.fingerprint](const ServerIdentity& server) {
            return server.fingerprint == fingerprint;
          }};
}

// A connection with the pass, which the server does not stop before. It is read only while we wait
// for an answer, so it needs nobody's event loop.
class LocalServer::Lease {
 public:
  explicit Lease(const Contact& contact)
      : connection_(io_, contact.address, {.name = "Parlor", .is_private = true},
                    {[this](const ServerMessage& message) { unread_.push_back(message); },
                     [this](const LinkTrouble& trouble) { lost_ = trouble.message; }},
                    Millis(0), owner_credentials(contact)) {
    expect<reply::Welcome>();
  }

  reply::Hosting host(const request::Host& request) {
    connection_.send(request);
    return expect<reply::Hosting>();
  }

 private:
  template <class Message>
  Message expect() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    return skip_to<Message>([&] {
      while (unread_.empty()) {
        if (lost_) throw std::runtime_error(*lost_);
        if (io_.run_one_until(deadline) == 0)
          throw std::runtime_error("The server does not answer.");
      }
      ServerMessage message = std::move(unread_.front());
      unread_.pop_front();
      return message;
    });
  }

  asio::io_context io_{1};
  std::deque<ServerMessage> unread_;
  std::optional<std::string> lost_;
  Connection connection_;
};

LocalServer::LocalServer() {
  // A server that has the directory but does not answer is probably starting or stopping.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(8);
  while (!reach()) {
    try {
      start();
      return;
    } catch (const ServerProcess::InUse& in_use) {
      if (std::chrono::steady_clock::now() > deadline)
        throw std::runtime_error(in_use.what() + ("\n" + unreachable_because_));
      std::this_thread::sleep_for(Millis(25));
    }
  }
}

LocalServer::~LocalServer() = default;

// False if there is no contact, or it is of a server that has gone.
bool LocalServer::reach() {
  try {
    const auto contact = read_contact(platform::data_home());
    if (!contact) throw std::runtime_error("It has left no contact file.");
    lease_ = std::make_unique<Lease>(*contact);
    contact_ = *contact;
    return true;
  } catch (const std::runtime_error& error) {
    unreachable_because_ = error.what();
    return false;
  }
}

void LocalServer::start() {
  std::optional<ServerProcess> server;
  try {
    server.emplace(platform::data_home(), std::vector<std::string>{"--on-demand"});
  } catch (const ServerProcess::InUse&) {
    throw;
  } catch (const std::runtime_error&) {
    // A mistake in the settings must not lock the player out of a local game. Hosting reads them
    // again.
    server.emplace(platform::data_home(),
                   std::vector<std::string>{"--on-demand", "--config", "/dev/null"});
  }
  // Its input keeps it running until we have a lease. Others may have found it by now.
  const bool reached = reach();
  server->child().release();
  if (!reached)
    throw std::runtime_error("Cannot reach the server that has just started. " +
                             unreachable_because_);
}

reply::Hosting LocalServer::host(const request::Host& request) { return lease_->host(request); }

}  // namespace parlor::client
