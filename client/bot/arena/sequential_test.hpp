// Whether one bot is better than another, by a test that may be looked at after every sample.
#pragma once

#include <array>
#include <cstdint>

namespace parlor::arena {

enum class Verdict : std::uint8_t { unclear, better, worse, same };

// Bets against each claim about the mean score. If the claim is true, the chance that the stake
// ever grows N-fold is at most 1/N (Ville's inequality), whatever the scores' distribution.
class SequentialTest {
 public:
  // A mean score this near to a half is no real difference.
  static constexpr double margin = 0.05;

  // The first bot's score from 0 to 1, over one start played from every seat.
  void add(double score);
  // Once clear, it stays.
  Verdict verdict() const { return verdict_; }

 private:
  // No one size of bet suits both a small edge and a large one, so the stake is split.
  static constexpr std::array bets{0.05, 0.1, 0.2, 0.4, 0.8, 1.6};
  struct Stake {
    std::array<double, bets.size()> log_growth{};
    double most = 1;

    void settle(double gain);
  };

  Stake above_half_;
  Stake below_half_;
  Stake above_low_;
  Stake below_high_;
  Verdict verdict_ = Verdict::unclear;
};

}  // namespace parlor::arena
