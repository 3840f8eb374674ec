#include "server/people/people.hpp"

#include "protocol/text.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

Session* session_in(const auto& map, const std::string& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : found->second;
}

}  // namespace

People::People(const Services& services)
    : names(services.store),
      new_devices(services.scheduler),
      bans(services.store.database(), "ban"),
      mutes(services.store.database(), "mute") {}

void People::add(Session& session) {
  by_token_[session.token] = &session;
  if (session.arrival == 0) session.arrival = ++arrivals_;
  if (session.takes_name()) {
    by_name_[name_key(session.name)] = &session;
    by_arrival_[session.arrival] = &session;
  }
  owners_ += int{session.is_owner};
}

void People::remove(const Session& session) {
  if (with_token(session.token) != &session) return;
  by_token_.erase(session.token);
  by_arrival_.erase(session.arrival);
  if (session.takes_name()) by_name_.erase(name_key(session.name));
  owners_ -= int{session.is_owner};
}

Session* People::with_token(const std::string& token) const { return session_in(by_token_, token); }

Session* People::with_name(const std::string& name) const {
  return session_in(by_name_, name_key(name));
}

}  // namespace parlor::server
