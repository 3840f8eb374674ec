#pragma once

#include <algorithm>

#include "games/game.hpp"
#include "server/scheduler.hpp"

namespace parlor::server {

// The time left to think in a turn. It stands still during animations and pauses.
class TurnClock {
 public:
  // A `turn` of zero means no deadline.
  TurnClock(Duration turn, TimePoint now) : turn_(turn), left_(turn), runs_from_(now) {}

  void after_step(TimePoint now, Duration animation, bool new_turn) {
    spend_until(now);
    if (new_turn) {
      left_ = turn_;
      short_left_.reset();
    }
    busy_until_ = std::max(busy_until_, now) + animation;
    runs_from_ = busy_until_;
  }

  void set_paused(TimePoint now, bool paused) {
    spend_until(now);
    paused_ = paused;
  }

  // Whoever has just come back needs a moment to see where things stand.
  void allow_a_moment() {
    constexpr Duration moment = std::chrono::seconds(5);
    left_ = std::max(left_, std::min(turn_, moment));
  }

  // For a turn that waits only for those who are away. If they return, they get the rest of it.
  void set_short(TimePoint now, bool is_short) {
    constexpr Duration short_turn = std::chrono::seconds(2);
    if (is_short == short_left_.has_value()) return;
    spend_until(now);
    short_left_ = is_short ? std::optional(short_turn) : std::nullopt;
  }

  bool paused() const { return paused_; }
  TimePoint busy_until() const { return busy_until_; }
  std::optional<TimePoint> deadline() const {
    if (paused_ || turn_ == Duration::zero()) return std::nullopt;
    return runs_from_ + std::min(left_, short_left_.value_or(left_));
  }

  int busy_ms(TimePoint now) const { return ms_until(busy_until_, now); }
  std::optional<int> deadline_ms(TimePoint now) const {
    if (const auto due = deadline()) return ms_until(*due, now);
    return std::nullopt;
  }

 private:
  // Rounded up, so that a client that waits this long is never early.
  static int ms_until(TimePoint time, TimePoint now) {
    return time <= now ? 0 : static_cast<int>(std::chrono::ceil<Millis>(time - now).count());
  }

  void spend_until(TimePoint now) {
    if (now <= runs_from_) return;
    const Duration spent = paused_ ? Duration::zero() : now - runs_from_;
    left_ -= std::min(left_, spent);
    if (short_left_) *short_left_ -= std::min(*short_left_, spent);
    runs_from_ = now;
  }

  Duration turn_;
  Duration left_;                       // As of `runs_from_`,
  std::optional<Duration> short_left_;  // like this.
  TimePoint runs_from_;
  TimePoint busy_until_;
  bool paused_ = false;
};

}  // namespace parlor::server
