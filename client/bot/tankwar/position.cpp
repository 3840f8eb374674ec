#include "client/bot/tankwar/position.hpp"

#include <algorithm>

namespace parlor::tankwar::ai {
namespace {

// More than a real game has in reach. It bounds the work that a false state can cause.
constexpr std::size_t max_bullets = 12;

// Makes positions that differ only in harmless bullets equal, and quick to play on from.
void drop_spent_bullets(View& view) {
  std::erase_if(view.bullets, [&](const Bullet& bullet) {
    return !can_reach(bullet.pose, view.tanks[0]) && !can_reach(bullet.pose, view.tanks[1]);
  });
}

Fate fate_after(const std::optional<Result>& result) {
  if (!result) return Fate::open;
  if (result->winners.empty()) return Fate::drawn;
  return result->winners.contains(0) ? Fate::won : Fate::lost;
}

}  // namespace

SearchPosition SearchPosition::seen_from(Seat seat, const View& view) {
  SearchPosition position{view};
  if (seat == 1) std::swap(position.view.tanks[0], position.view.tanks[1]);
  drop_spent_bullets(position.view);
  if (position.view.bullets.size() > max_bullets) position.view.bullets.resize(max_bullets);
  return position;
}

void SearchPosition::play(Action ours, Action theirs, SearchPosition& next) const {
  next.view = view;
  next.fate = fate_after(resolve(next.view, {ours, theirs}));
  drop_spent_bullets(next.view);
}

std::uint64_t SearchPosition::fingerprint(int salt) const {
  std::uint64_t hash = 0;
  const auto mix = [&](int high, int low) {
    hash ^= static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low);
    hash *= 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  };
  const auto mix_pose = [&](const Pose& pose) {
    mix(pose.x, 4 * pose.y + static_cast<int>(pose.dir));
  };
  mix(view.turn, salt);
  mix(us().life, them().life);
  mix_pose(us().pose);
  mix_pose(them().pose);
  for (const Bullet& bullet : view.bullets) mix_pose(bullet.pose);
  return hash;
}

void play_all(const SearchPosition& position, Outcomes& outcomes) {
  for (const Action ours : all_actions) {
    for (const Action theirs : all_actions) position.play(ours, theirs, outcomes[ours][theirs]);
  }
}

std::array<Action, 3> inward_first(const Pose& pose) {
  auto order = all_actions;
  const auto put_in_order = [&](Action& first, Action& second) {
    if (off_centre(pose.after(second)) < off_centre(pose.after(first))) std::swap(first, second);
  };
  put_in_order(order[0], order[1]);
  put_in_order(order[1], order[2]);
  put_in_order(order[0], order[1]);
  return order;
}

std::vector<Action> moves_on_map(const SearchPosition& position, Seat seat) {
  return cheapest([&](Action action) {
    const Pose next = position.view.tanks[seat].pose.after(action);
    return inside(position.view.bounds, next.cell()) ? 0 : 1 + off_centre(next);
  });
}

}  // namespace parlor::tankwar::ai
