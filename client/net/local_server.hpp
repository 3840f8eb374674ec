// A parlor-server that this client starts, and that never outlives it.
#pragma once

#include <memory>

#include "platform/child.hpp"
#include "platform/files.hpp"
#include "protocol/contact.hpp"

namespace parlor::client {

class LocalServer {
 public:
  struct Options {
    bool open_to_lan = false;
    std::string name{};  // What the LAN sees. Empty for the server's default.
    std::string password{};
    int port = 0;  // For the LAN: one to try before any other.
    // Unset: the first of the user's data directories that no server has. They all share the
    // leaderboards of the first, so that two games at once both count.
    std::optional<platform::Path> data_dir{};
  };

  // Thrown when `data_dir` is set and another server has it; read_contact() leads to that one.
  struct InUse : std::runtime_error {
    using runtime_error::runtime_error;
  };

  // Returns once the server accepts. Otherwise throws with the server's own reason.
  explicit LocalServer(const Options& options);
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;
  // Lets the server tell its players and finish its files.
  ~LocalServer();

  const Address& address() const { return address_; }
  const platform::Path& data_dir() const { return data_dir_; }

  // The user's data directories that exist.
  static std::vector<platform::Path> data_dirs();

 private:
  bool start(const Options& options);

  platform::Path data_dir_;
  Address address_;
  std::unique_ptr<platform::Child> child_;
};

}  // namespace parlor::client
