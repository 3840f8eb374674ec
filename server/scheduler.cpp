#include "server/scheduler.hpp"

namespace parlor::server {

std::optional<TimePoint> Scheduler::next() const {
  if (queue_.empty()) return std::nullopt;
  return queue_.begin()->first;
}

void Scheduler::run_due() {
  const TimePoint time = now();
  while (!queue_.empty() && queue_.begin()->first <= time) {
    Alarm& alarm = *queue_.begin()->second;
    alarm.cancel();
    if (alarm.due_ > time) {
      alarm.set(alarm.due_);
    } else {
      const auto ring = alarm.ring_;  // It may destroy the alarm.
      ring();
    }
  }
}

void Alarm::set(TimePoint due) {
  due_ = due;
  if (place_ && placed_at_ <= due) return;
  cancel();
  placed_at_ = due;
  place_ = scheduler_.queue_.emplace(due, this);
}

void Alarm::cancel() {
  if (place_) scheduler_.queue_.erase(*place_);
  place_.reset();
}

}  // namespace parlor::server
