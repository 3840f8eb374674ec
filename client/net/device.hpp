// What a device keeps in order to sign in: its own key, and the keys of the servers it has met.
#pragma once

#include <vector>

#include "client/net/connection.hpp"
#include "platform/files.hpp"

namespace parlor::client {

// Programs that start at once all get the same key. Throws a std::system_error if the file cannot
// be read or written, and a std::runtime_error if it is damaged. It is never overwritten.
sign_in::DeviceKey load_or_make_key(const platform::Path& path);

// Every call reads the file afresh, as other windows share it, and throws if it is damaged.
class KnownServers {
 public:
  // With no file, or one that cannot be written, what is learnt lasts as long as the object.
  explicit KnownServers(std::optional<platform::Path> file = std::nullopt)
      : file_(std::move(file)) {}

  // If the server's key is new but its address or its name is not, gives the server that had them.
  // Any other server is trusted, and remembered.
  std::optional<ServerIdentity> meet(const ServerIdentity& server);
  // Remembers it whatever it conflicts with.
  void trust(const ServerIdentity& server);

 private:
  std::vector<ServerIdentity> read() const;

  std::optional<platform::Path> file_;
  std::vector<ServerIdentity> unwritten_;
};

}  // namespace parlor::client
