#include "client/bot/arena/sequential_test.hpp"

#include <algorithm>
#include <cmath>

namespace parlor::arena {

void SequentialTest::Stake::settle(double gain) {
  double total = 0;
  for (std::size_t index = 0; index < bets.size(); ++index) {
    log_growth[index] += std::log1p(bets[index] * gain);
    total += std::exp(log_growth[index]);
  }
  most = std::max(most, total / bets.size());
}

void SequentialTest::add(double score) {
  if (verdict_ != Verdict::unclear) return;
  above_half_.settle(score - 0.5);
  below_half_.settle(0.5 - score);
  above_low_.settle(score - (0.5 - margin));
  below_high_.settle(0.5 + margin - score);
  // Better and worse share a 5% chance of error between them.
  if (above_half_.most >= 40) {
    verdict_ = Verdict::better;
  } else if (below_half_.most >= 40) {
    verdict_ = Verdict::worse;
  } else if (above_low_.most >= 20 && below_high_.most >= 20) {
    verdict_ = Verdict::same;
  }
}

}  // namespace parlor::arena
