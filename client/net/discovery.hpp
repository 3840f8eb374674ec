// Finds the servers on the LAN, by asking once a second for as long as it exists.
#pragma once

#include <chrono>
#include <memory>

#include "platform/asio_fwd.hpp"
#include "protocol/address.hpp"
#include "protocol/discovery.hpp"

namespace parlor::client {

struct FoundServer {
  Address address;
  discovery::Server about;
  std::chrono::steady_clock::time_point heard_at;
};

// The servers that have answered lately, each once, in the order that they first did.
class ServerList {
 public:
  static constexpr std::size_t capacity = 64;
  static constexpr Millis memory{3500};

  void add(FoundServer heard);
  void forget_silent(std::chrono::steady_clock::time_point now);
  const std::vector<FoundServer>& servers() const { return servers_; }

 private:
  std::vector<FoundServer> servers_;
};

class Discovery {
 public:
  explicit Discovery(asio::io_context& io);
  Discovery(const Discovery&) = delete;
  Discovery& operator=(const Discovery&) = delete;
  ~Discovery();

  const std::vector<FoundServer>& servers() const;

 private:
  class Asker;
  std::shared_ptr<Asker> asker_;
};

}  // namespace parlor::client
