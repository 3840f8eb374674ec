#pragma once

#include <array>
#include <cstdint>

namespace parlor::arena {

// A count, and where its true share lies with 95% confidence.
struct Proportion {
  int count = 0;
  double percent = 0;
  double low = 0;
  double high = 0;

  // Wilson's interval, which stays honest when the count is none or all.
  static Proportion of(int count, int total);

  static void fields(auto& f, auto& m) {
    f("count", m.count);
    f("percent", m.percent);
    f("low", m.low);
    f("high", m.high);
  }
};

// How long moves took, in buckets 4% wide so that any number of them fit.
class MoveTimes {
 public:
  void add(double ms);
  void add(const MoveTimes& other);

  bool empty() const { return count_ == 0; }
  // The top of its bucket.
  double median_ms() const;
  double worst_ms() const { return worst_ms_; }

 private:
  std::array<std::int64_t, 400> buckets_{};
  std::int64_t count_ = 0;
  double worst_ms_ = 0;
};

double rounded(double value, int decimals);

}  // namespace parlor::arena
