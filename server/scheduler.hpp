// All of the server's timers, on a clock that tests can turn by hand.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

namespace parlor::server {

using TimePoint = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

inline Duration from_seconds(double seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

class Alarm;

class Scheduler {
 public:
  explicit Scheduler(std::function<TimePoint()> clock) : clock_(std::move(clock)) {}

  TimePoint now() const { return clock_(); }
  // When run_due() next has something to look at.
  std::optional<TimePoint> next() const;
  void run_due();
  int size() const { return static_cast<int>(queue_.size()); }

 private:
  friend class Alarm;
  using Queue = std::multimap<TimePoint, Alarm*>;

  std::function<TimePoint()> clock_;
  Queue queue_;
};

// Rings once for each set(), and never after cancel() or its destruction.
class Alarm {
 public:
  Alarm(Scheduler& scheduler, std::function<void()> ring)
      : scheduler_(scheduler), ring_(std::move(ring)) {}
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel(); }

  // Putting it off, as every turn does, costs one store: it moves when the old time comes.
  void set(TimePoint due);
  void set_or_cancel(std::optional<TimePoint> due) { due ? set(*due) : cancel(); }
  void set_in(Duration delay) { set(scheduler_.now() + delay); }
  void cancel();
  bool is_set() const { return place_.has_value(); }

 private:
  friend class Scheduler;

  Scheduler& scheduler_;
  std::function<void()> ring_;
  TimePoint due_;
  TimePoint placed_at_;
  std::optional<Scheduler::Queue::iterator> place_;
};

}  // namespace parlor::server
