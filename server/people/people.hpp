// Who is connected, and what the server knows of those who have been.
#pragma once

#include <map>
#include <ranges>
#include <unordered_map>

#include "server/people/names.hpp"
#include "server/people/new_devices.hpp"
#include "server/people/sanctions.hpp"
#include "server/services.hpp"

namespace parlor::server {

class People {
 public:
  explicit People(const Services& services);

  // The session has its name and token.
  void add(Session& session);
  void remove(const Session& session);

  // Each is null if there is none. Private sessions and the server's bots take no name.
  Session* with_token(const std::string& token) const;
  Session* with_name(const std::string& name) const;
  void for_each(auto visit) const {
    for (const auto& [token, session] : by_token_) visit(*session);
  }
  std::vector<Session*> where(auto holds) const {
    std::vector<Session*> found;
    for_each([&](Session& session) {
      if (holds(session)) found.push_back(&session);
    });
    return found;
  }
  // Those with a name.
  auto by_arrival() const { return by_arrival_ | std::views::values; }
  int size() const { return static_cast<int>(by_token_.size()); }
  int named() const { return static_cast<int>(by_name_.size()); }
  bool has_owner() const { return owners_ > 0; }

  Names names;
  NewDevices new_devices;
  Sanctions bans;
  Sanctions mutes;

 private:
  std::unordered_map<std::string, Session*> by_token_;
  std::unordered_map<std::string, Session*> by_name_;
  std::map<std::uint64_t, Session*> by_arrival_;
  std::uint64_t arrivals_ = 0;
  int owners_ = 0;
};

}  // namespace parlor::server
