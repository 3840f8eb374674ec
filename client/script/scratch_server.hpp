#pragma once

#include "client/net/local_server.hpp"

namespace parlor::script {

// A private server whose data is thrown away, so that its games reach no leaderboard or history.
class ScratchServer {
 public:
  ScratchServer() : server_({.data_dir = folder_.path()}) {}

  const Address& address() const { return server_.address(); }

 private:
  platform::TempFolder folder_;
  client::LocalServer server_;
};

}  // namespace parlor::script
