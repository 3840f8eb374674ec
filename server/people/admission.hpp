// Who is connected: the hello, the password, and the names and tokens in use.
#pragma once

#include "server/tables/tables.hpp"

namespace parlor::server {

class Admission {
 public:
  // `pass` is what the server's owner says in place of the password.
  Admission(const Services& services, const Tables& tables, std::string pass);

  // Gives the session its name and token, or throws a Refusal. Returns the older connection that
  // had the token, if any, which the caller must dismiss.
  Session* admit(Session& session, const request::Hello& hello);
  void forget(const Session& session);
  // Whether it may be here only while the server is open to the LAN.
  bool needs_lan(const Session& session) const;

  int size() const { return static_cast<int>(by_token_.size()); }
  // Without private sessions and the server's own bots.
  int named() const { return static_cast<int>(by_name_.size()); }
  bool has_owner() const { return owners_ > 0; }
  void for_each(auto visit) const {
    for (const auto& [token, session] : by_token_) visit(*session);
  }

 private:
  void check_stranger(Session& session, const request::Hello& hello) const;
  std::string unused_name(const std::string& name) const;

  const Services& services_;
  const Tables& tables_;
  std::string pass_;
  std::unordered_map<std::string, Session*> by_token_;
  std::unordered_map<std::string, Session*> by_name_;
  int owners_ = 0;
};

}  // namespace parlor::server
