#pragma once

#include "client/net/server_process.hpp"

namespace parlor::tankwar::cli {

// A server on loopback that never outlives us. Its data is thrown away, so that its games reach no
// leaderboard or history.
class ScratchServer {
 public:
  ScratchServer()
      : server_(folder_.path(),
                {"--lifeline", "--listen", "127.0.0.1", "--port", "0", "--config", "/dev/null"}) {}
  ScratchServer(const ScratchServer&) = delete;
  ScratchServer& operator=(const ScratchServer&) = delete;
  // Lets it dismiss its bots, and finish with the folder.
  ~ScratchServer() {
    server_.child().close_input();
    server_.child().wait(std::chrono::seconds(30));
  }

  const Address& address() const { return server_.address(); }

 private:
  platform::TempFolder folder_;
  client::ServerProcess server_;
};

}  // namespace parlor::tankwar::cli
