#include "server/tables/absences.hpp"

namespace parlor::server {

void Absences::restart(TimePoint now) {
  seating_.for_each_member([&](Member& member) { member.away_since = now; });
  gathering_until_ = now + from_seconds(settings_.return_seconds);
  expires_at_.reset();
}

bool Absences::update(TimePoint now, Phase phase) {
  if (phase != Phase::playing || seating_.attended()) {
    expires_at_.reset();
  } else if (!expires_at_) {
    expires_at_ = now + from_seconds(settings_.abandon_seconds);
  }
  const bool missing =
      !seating_.where(&Member::is_missed).empty() || seating_.watching_host.is_away();
  if (!gathering_until_ || (missing && now < *gathering_until_)) return false;
  gathering_until_.reset();
  return missing;
}

std::optional<TimePoint> Absences::next(Phase phase) const {
  std::optional<TimePoint> first = gathering_until_;
  const auto consider = [&](TimePoint time) { first = std::min(first.value_or(time), time); };
  if (expires_at_) consider(*expires_at_);
  seating_.for_each_member([&](const Member& member) {
    if (may_lapse(member, phase)) consider(overdue_at(member));
  });
  return first;
}

}  // namespace parlor::server
