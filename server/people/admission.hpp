// Who is connected: the hello, the password, and the names and tokens in use.
#pragma once

#include "server/tables/tables.hpp"

namespace parlor::server {

class Admission {
 public:
  Admission(const Services& services, const Tables& tables, std::string pass);

  // Gives the session its name and token, or throws a Refusal. Returns the older connection that
  // had the token, if any, which the caller must dismiss.
  Session* admit(Session& session, const request::Hello& hello);
  void forget(const Session& session);

  int size() const { return static_cast<int>(by_token_.size()); }
  // Without the server's own bots.
  int guests() const { return static_cast<int>(by_name_.size()); }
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
};

}  // namespace parlor::server
