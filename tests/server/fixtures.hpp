// What a test must know to come back to a release's data.
#pragma once

#include "protocol/server_messages.hpp"

namespace parlor::test {

struct Interrupted {
  std::vector<std::string> tokens;  // By seat.
  reply::State state;

  static void fields(auto& f, auto& m) {
    f("tokens", m.tokens);
    f("state", m.state);
  }
};

struct Belongings {
  std::string secret_key;  // Of the one device that owns Ada, Zoë, Cy and Di.
  std::string fingerprint;
  Interrupted crowd;

  static void fields(auto& f, auto& m) {
    f("secret_key", m.secret_key);
    f("fingerprint", m.fingerprint);
    f("crowd", m.crowd);
  }
};

}  // namespace parlor::test
