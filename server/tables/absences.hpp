// How long a table waits for those who are not there.
#pragma once

#include "server/settings.hpp"
#include "server/tables/seating.hpp"

namespace parlor::server {

class Absences {
 public:
  Absences(const Settings& settings, Seating& seating) : settings_(settings), seating_(seating) {}

  // Nobody has had the chance to come back until now, so every wait starts afresh.
  void restart(TimePoint now);
  // Whether the table is still giving everybody time to be back after that.
  bool gathering() const { return gathering_until_.has_value(); }
  // Returns true if the time has just run out with somebody missing.
  bool update(TimePoint now, Phase phase);

  bool is_overdue(const Member& member, TimePoint now) const {
    return member.is_away() && overdue_at(member) <= now;
  }
  // A seat is held for as long as its match goes on.
  bool may_lapse(const Member& member, Phase phase) const {
    return member.is_away() && (phase != Phase::playing || !seating_.seat_of(member));
  }
  bool has_expired(TimePoint now) const { return expires_at_ && *expires_at_ <= now; }
  // When any of the above next changes by itself.
  std::optional<TimePoint> next(Phase phase) const;

 private:
  TimePoint overdue_at(const Member& absent) const {
    return absent.away_since + from_seconds(settings_.return_seconds);
  }

  const Settings& settings_;
  Seating& seating_;
  std::optional<TimePoint> gathering_until_;
  std::optional<TimePoint> expires_at_;
};

}  // namespace parlor::server
