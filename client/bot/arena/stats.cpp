#include "client/bot/arena/stats.hpp"

#include <algorithm>
#include <cmath>

namespace parlor::arena {
namespace {

constexpr double first_bucket_ms = 0.001;
constexpr double bucket_ratio = 1.04;

}  // namespace

double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

Proportion Proportion::of(int count, int total) {
  if (total == 0) return {.high = 100};
  constexpr double z = 1.959964;
  const double share = static_cast<double>(count) / total;
  const double middle = (count + z * z / 2) / (total + z * z);
  const double reach = z * std::sqrt(count * (1 - share) + z * z / 4) / (total + z * z);
  const auto percent = [](double part) { return rounded(100 * std::clamp(part, 0.0, 1.0), 2); };
  return {count, percent(share), percent(middle - reach), percent(middle + reach)};
}

void MoveTimes::add(double ms) {
  const double steps = std::log(std::max(1.0, ms / first_bucket_ms)) / std::log(bucket_ratio);
  ++buckets_[std::min(static_cast<std::size_t>(std::ceil(steps)), buckets_.size() - 1)];
  ++count_;
  worst_ms_ = std::max(worst_ms_, ms);
}

void MoveTimes::add(const MoveTimes& other) {
  for (std::size_t index = 0; index < buckets_.size(); ++index) {
    buckets_[index] += other.buckets_[index];
  }
  count_ += other.count_;
  worst_ms_ = std::max(worst_ms_, other.worst_ms_);
}

double MoveTimes::median_ms() const {
  int bucket = 0;
  for (std::int64_t seen = buckets_[0]; 2 * seen < count_;) seen += buckets_[++bucket];
  return std::min(first_bucket_ms * std::pow(bucket_ratio, bucket), worst_ms_);
}

}  // namespace parlor::arena
