#include "client/bot/zapper/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace parlor::zapper::ai {
namespace {

// A bot could read the coordinates and never miss, so each level is made to aim imperfectly.
struct Accuracy {
  double error = 0;        // Standard deviation of a first guess, in pixels along each axis.
  double carried = 0;      // How much of a miss is still in the next try.
  double retry_error = 0;  // What that try adds of its own.
  bool seeks_overlaps = false;
};

Accuracy eye_of(Level level) {
  if (level == Level::easy) return {.error = 48, .carried = 0.7, .retry_error = 32};
  if (level == Level::hard) {
    return {.error = 11, .carried = 0.1, .retry_error = 6, .seeks_overlaps = true};
  }
  return {.error = 27, .carried = 0.3, .retry_error = 17};
}

// The middle of the part that two bugs share, or of one bug given twice.
Point middle_of(const Bug& a, const Bug& b) {
  return {(a.x + b.x + bug_size) / 2, (a.y + b.y + bug_size) / 2};
}

double expected_zaps(const std::vector<Bug>& bugs, Point aim, double error) {
  const auto lands_between = [&](int edge, int at) {
    const double scale = error * std::numbers::sqrt2;
    return (std::erf((edge + bug_size - at) / scale) - std::erf((edge - at) / scale)) / 2;
  };
  double zaps = 0;
  for (const Bug& bug : bugs) zaps += lands_between(bug.x, aim.x) * lands_between(bug.y, aim.y);
  return zaps;
}

// Any overlap is bounded along each axis by two bugs, so its middle mixes those of two pairs.
Point richest_aim(const std::vector<Bug>& bugs, double error) {
  std::vector<Point> middles;
  for (auto a = bugs.begin(); a != bugs.end(); ++a) {
    for (auto b = a; b != bugs.end(); ++b) {
      if (a->hit_by(middle_of(*a, *b))) middles.push_back(middle_of(*a, *b));
    }
  }
  Point best = middles.front();
  double most = 0;
  for (const Point across : middles) {
    for (const Point down : middles) {
      if (std::abs(across.x - down.x) + std::abs(across.y - down.y) > bug_size) continue;
      const Point aim{across.x, down.y};
      if (const double zaps = expected_zaps(bugs, aim, error); zaps > most) {
        most = zaps;
        best = aim;
      }
    }
  }
  return best;
}

class ZapperStrategy : public bot::Strategy<Zapper> {
 public:
  ZapperStrategy(const Accuracy& accuracy, const Random& random)
      : accuracy_(accuracy), random_(random) {}

  Command<Point> decide(const View& view, Seat /*seat*/) override {
    if (view.bugs.empty()) return {Verb::move, shot_};
    const bool missed = std::ranges::any_of(
        view.bugs, [&](const Bug& bug) { return aim_ && bug.hit_by(*aim_) && !bug.hit_by(shot_); });
    const Point last_aim = aim_.value_or(shot_);
    if (accuracy_.seeks_overlaps) {
      aim_ = richest_aim(view.bugs, accuracy_.error);
    } else if (!missed) {
      const Bug bug = bot::pick(random_, view.bugs);
      aim_ = middle_of(bug, bug);
    }
    const bool correcting = missed && *aim_ == last_aim;
    shot_ = {guess(aim_->x, shot_.x, correcting, field_x),
             guess(aim_->y, shot_.y, correcting, field_y)};
    return {Verb::move, shot_};
  }

 private:
  int guess(int aim, int last_shot, bool correcting, Range field) {
    const double off =
        correcting ? accuracy_.carried * (last_shot - aim) + accuracy_.retry_error * normal()
                   : accuracy_.error * normal();
    return std::clamp(aim + static_cast<int>(std::lround(off)), field.min, field.max);
  }

  // Box and Muller's transform: std::normal_distribution differs between standard libraries.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - random_.fraction()));
    return radius * std::cos(2 * std::numbers::pi * random_.fraction());
  }

  Accuracy accuracy_;
  Random random_;
  std::optional<Point> aim_;
  Point shot_;
};

}  // namespace
}  // namespace parlor::zapper::ai

namespace parlor::bot {

StrategyPtr<Zapper> make_strategy(Zapper /*game*/, Level level, const Random& random) {
  return std::make_unique<zapper::ai::ZapperStrategy>(zapper::ai::eye_of(level), random);
}

}  // namespace parlor::bot
