#pragma once

#include <algorithm>
#include <array>

#include "server/scheduler.hpp"

namespace parlor::server {

// Allows `Burst` at once, and one more every `IntervalMs`.
template <int Burst, int IntervalMs>
class TokenBucket {
 public:
  bool full(TimePoint now) const { return full_at_ <= now; }

  bool take(TimePoint now) {
    if (full_at_ > now + (Burst - 1) * interval) return false;
    full_at_ = std::max(full_at_, now) + interval;
    return true;
  }
  bool would_take(TimePoint now) const { return TokenBucket(*this).take(now); }
  void give_back() { full_at_ -= interval; }

 private:
  static constexpr Duration interval = std::chrono::milliseconds(IntervalMs);
  TimePoint full_at_;
};

// Counts events over the last few whole seconds.
class RateMeter {
 public:
  void count(TimePoint now) {
    Second& second = seconds_[static_cast<std::size_t>(number_of(now)) % seconds_.size()];
    if (second.number != number_of(now)) second = {number_of(now), 0};
    ++second.events;
  }

  double per_second(TimePoint now) const {
    double events = 0;
    for (const Second& second : seconds_) {
      const auto age = number_of(now) - second.number;
      if (age >= 1 && age <= window) events += second.events;
    }
    return events / window;
  }

 private:
  static constexpr int window = 5;
  struct Second {
    std::int64_t number = 0;
    int events = 0;
  };
  static std::int64_t number_of(TimePoint time) {
    return time.time_since_epoch() / std::chrono::seconds(1);
  }
  std::array<Second, window + 1> seconds_{};
};

}  // namespace parlor::server
