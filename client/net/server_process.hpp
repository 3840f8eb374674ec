// A parlor-server that this client starts.
#pragma once

#include <stdexcept>

#include "platform/child.hpp"
#include "platform/files.hpp"
#include "protocol/address.hpp"

namespace parlor::client {

class ServerProcess {
 public:
  // Another server has the data directory.
  struct InUse : std::runtime_error {
    using runtime_error::runtime_error;
  };

  // Returns once the server accepts. Otherwise throws with the server's own reason.
  ServerProcess(const platform::Path& data_dir, const std::vector<std::string>& flags);

  const Address& address() const { return address_; }
  platform::Child& child() { return child_; }

 private:
  platform::Child child_;
  Address address_;
};

}  // namespace parlor::client
