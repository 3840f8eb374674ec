#include "client/bot/tankwar/chart.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <mutex>
#include <span>
#include <thread>
#include <utility>

namespace parlor::tankwar::ai {
namespace {

constexpr int half_map = map_size / 2;
constexpr std::size_t charts_kept = 4;
constexpr float certain = std::numeric_limits<std::int16_t>::max();
constexpr float trade_prospect = -0.5F;  // When both are hurt at once.
// On a map this narrow a crash throws little away, and can seldom be avoided.
constexpr int cramped_width = 4;

int width_of(Range map) { return map.max - map.min + 1; }

bool sweeps(const Pose& bullet, Cell cell) {
  for (int flown = 0; flown <= bullet_speed; ++flown) {
    if (bullet.ahead(flown) == cell) return true;
  }
  return false;
}

// As it looks once the map is turned so that `heading` points left.
Pose turned(const Pose& pose, Direction heading) {
  const int quarters = std::to_underlying(heading);
  const std::array sides{pose.x, pose.y, starting_map.max - pose.x, starting_map.max - pose.y};
  return {sides[quarters], sides[(quarters + 1) % 4],
          static_cast<Direction>((std::to_underlying(pose.dir) + 4 - quarters) % 4)};
}

Pose mirrored(const Pose& pose) {
  return {pose.x, starting_map.max - pose.y,
          static_cast<Direction>((4 - std::to_underlying(pose.dir)) % 4)};
}

float odds_of(const Temper& temper, bool is_rash, bool is_keen) {
  if (is_rash) return is_keen ? temper.rash_and_keen : temper.rash;
  return is_keen ? temper.keen : 1;
}

// One of a tank's three moves.
struct Step {
  Pose pose;
  int harm = 0;  // Whatever the other tank does.
};

}  // namespace

struct Chart::Encounter {
  int turn = 0;
  Pose us;
  Pose them;
  std::array<Pose, 4> bullets{};
  std::size_t flying = 0;

  // Keeps it if it could meet a tank within `turns`.
  void add(const Pose& bullet, int turns) {
    const Pose midway = bullet.advanced(turns);
    const int gap = std::min(distance(midway, us), distance(midway, them));
    if (gap <= bullet_speed * turns && flying < bullets.size()) bullets[flying++] = bullet;
  }

  PerAction<Step> steps(const Pose& tank, Range map) const {
    PerAction<Step> all;
    for (const Action action : all_actions) {
      Step& step = all[action] = {tank.after(action)};
      step.harm = inside(map, step.pose.cell()) ? 0 : 1;
      for (const Pose& bullet : std::span(bullets).first(flying))
        step.harm += sweeps(bullet, step.pose.cell()) ? bullet_damage : 0;
    }
    return all;
  }
};

std::shared_future<Chart> Chart::find(const Hunt& hunt) {
  static std::mutex mutex;
  static std::deque<std::pair<Hunt, std::shared_future<Chart>>> recent;
  const std::scoped_lock lock(mutex);
  for (const auto& [asked, made] : recent) {
    if (asked == hunt) return made;
  }
  if (recent.size() == charts_kept) recent.pop_front();
  // Not std::async, for whose end the program would wait before it could exit.
  std::packaged_task<Chart()> work([hunt] { return Chart(hunt); });
  std::shared_future<Chart> chart = work.get_future();
  std::thread(std::move(work)).detach();
  recent.emplace_back(hunt, chart);
  return chart;
}

Chart::Chart(const Hunt& hunt) : hunt_(hunt) {
  const int map_gone = hunt.shrink_every * half_map;
  for (int turn = 0; turn < map_gone; ++turn) {
    const int rings = turn / hunt.shrink_every;
    sheets_.push_back({{rings, starting_map.max - rings}, {}});
  }
  for (int turn = map_gone - 2; turn >= first_turn(hunt.shrink_every); --turn) fill(turn);
}

// The map is turned and mirrored until we head left in its upper half, and they can be on only one
// of two cells side by side. That leaves a sixteenth of the pairs.
std::size_t Chart::Sheet::index_of(Pose us, Pose them) const {
  them = turned(them, us.dir);
  us = turned(us, us.dir);
  if (us.y >= half_map) {
    us = mirrored(us);
    them = mirrored(them);
  }
  int cells = us.y - map.min;
  for (const int at : {us.x, them.y, them.x}) cells = cells * width_of(map) + at - map.min;
  return cells / 2 * 4 + std::to_underlying(them.dir);
}

void Chart::fill(int turn) {
  Sheet& sheet = sheets_[turn];
  std::vector<Pose> poses;
  for (int y = sheet.map.min; y <= sheet.map.max; ++y) {
    for (int x = sheet.map.min; x <= sheet.map.max; ++x) {
      for (int dir = 0; dir < 4; ++dir) poses.push_back({x, y, static_cast<Direction>(dir)});
    }
  }
  sheet.prospects.resize(poses.size() * poses.size() / 16);
  for (const Pose& us : poses) {
    if (us.dir != Direction::left || us.y >= half_map) continue;
    for (const Pose& them : poses) {
      if (on_same_colour(us, them) != hunt_.same_colour) continue;
      Encounter now{turn, us, them};
      if (fires_on(turn)) {
        for (const Pose& gun : {us, them})
          now.add(gun.advanced(muzzle_distance + bullet_speed), fire_every - 1);
      }
      sheet.prospects[sheet.index_of(us, them)] =
          static_cast<std::int16_t>(certain * std::ranges::max(rate(now).prospects));
    }
  }
}

std::optional<Advice> Chart::advise(const View& pair) const {
  if (pair.turn < first_turn(hunt_.shrink_every) || pair.turn >= std::ssize(sheets_) - 1)
    return std::nullopt;
  Encounter now{pair.turn, pair.tanks[0].pose, pair.tanks[1].pose};
  const Range map = sheets_[pair.turn].map;
  if (!inside(map, now.us.cell()) || !inside(map, now.them.cell())) return std::nullopt;
  for (const Bullet& bullet : pair.bullets) now.add(bullet.pose, fire_every - 1);
  return rate(now);
}

Advice Chart::rate(const Encounter& now) const {
  const int turn = now.turn + 1;
  const Range map = sheets_[turn].map;
  const PerAction<Step> our = now.steps(now.us, map);
  const PerAction<Step> their = now.steps(now.them, map);
  const bool in_range =
      fires_on(turn) && distance(now.us, now.them) <= muzzle_distance + bullet_speed + 2;
  const auto shoots = [&](const Step& gun, const Step& target) {
    return in_range && sweeps(gun.pose.advanced(muzzle_distance), target.pose.cell());
  };
  const auto outcome = [&](const Step& us, const Step& them) {
    if (us.pose.cell() == them.pose.cell()) return width_of(map) > cramped_width ? -1.0F : 0.0F;
    const bool gives = them.harm > 0 || shoots(us, them);
    if (us.harm > 0 || shoots(them, us)) return gives ? trade_prospect : -1;
    if (gives) return 1.0F;
    // One volley is all but spent by the next, which the sheet counts.
    if (now.flying == 0 || fires_on(turn)) return look_up(turn, us.pose, them.pose);
    Encounter next{turn, us.pose, them.pose};
    for (const Pose& bullet : std::span(now.bullets).first(now.flying))
      next.add(bullet.advanced(bullet_speed), 1);
    return prospect_of(next);
  };

  PerAction<int> worst_harm{};
  for (const Action theirs : all_actions) {
    const bool exposed = in_range && std::ranges::any_of(our, [&](const Step& us) {
                           return shoots(us, their[theirs]);
                         });
    worst_harm[theirs] = their[theirs].harm + (exposed ? bullet_damage : 0);
  }
  const int least_harm = std::ranges::min(worst_harm);

  Advice advice;
  float all_odds = 0;
  for (const Action theirs : all_actions) {
    const Step& them = their[theirs];
    if (them.harm > least_harm) continue;
    const bool threatens =
        in_range && std::ranges::any_of(our, [&](const Step& us) { return shoots(them, us); });
    float odds = odds_of(hunt_.temper, worst_harm[theirs] > least_harm, threatens);
    for (int ways = ways_off(them.pose, turn); ways > 0; --ways) odds *= hunt_.temper.edge;
    if (odds == 0) continue;
    advice.odds[theirs] = odds;
    all_odds += odds;
    for (const Action ours : all_actions) advice.prospects[ours] += odds * outcome(our[ours], them);
  }
  for (const Action action : all_actions) {
    advice.prospects[action] /= all_odds;
    advice.odds[action] /= all_odds;
  }
  return advice;
}

float Chart::look_up(int turn, const Pose& us, const Pose& them) const {
  const Sheet& sheet = sheets_[turn];
  if (sheet.prospects.empty()) return 0;
  return static_cast<float>(sheet.prospects[sheet.index_of(us, them)]) / certain;
}

float Chart::prospect_of(const Encounter& now) const {
  if (now.flying > 0 && now.turn + 1 < std::ssize(sheets_))
    return std::ranges::max(rate(now).prospects);
  return look_up(now.turn, now.us, now.them);
}

// How many of its moves after `turn` would end off the map.
int Chart::ways_off(const Pose& tank, int turn) const {
  if (turn + 1 == std::ssize(sheets_)) return 0;
  const Range map = sheets_[turn + 1].map;
  if (inside({map.min + 1, map.max - 1}, tank.cell())) return 0;
  return static_cast<int>(std::ranges::count_if(
      all_actions, [&](Action action) { return !inside(map, tank.after(action).cell()); }));
}

}  // namespace parlor::tankwar::ai
