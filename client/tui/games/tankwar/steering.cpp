#include "client/tui/games/tankwar/steering.hpp"

#include <format>

namespace parlor::tui {
namespace {

struct KeySet {
  std::array<Key, 4> keys;  // In the order of Direction, as are the signs.
  std::u32string_view signs;
  std::string_view to_turn;
  std::string_view to_head;
};

constexpr std::array<KeySet, most_at_keyboard> key_sets{
    {{{U'a', U'w', U'd', U's'}, U"awds", "AWD", "WASD"},
     {{key::left, key::up, key::right, key::down}, U"←↑→↓", "←↑→", "←↑↓→"},
     {{U'j', U'i', U'l', U'k'}, U"jilk", "JIL", "IJKL"},
     {{U'c', U'f', U'b', U'v'}, U"cfbv", "CFB", "FCVB"}}};

// A set each, in the order of the seats. Of one or two drivers, the last has up to the third too.
std::span<const KeySet> sets_of(Seat seat, const PlayStatus& status) {
  const Seats drivers = status.keyboard;
  const auto rank =
      static_cast<std::size_t>(Seats::from_bits(drivers.bits() & ((1U << seat) - 1)).size());
  if (rank >= key_sets.size()) return {};
  const bool has_spare = drivers.size() <= 2 && std::cmp_equal(rank + 1, drivers.size());
  return std::span(key_sets).subspan(rank, has_spare ? 3 - rank : 1);
}

}  // namespace

bool Steering::is_key(Key pressed, int tanks) {
  return std::ranges::any_of(
      std::span(key_sets).first(tanks < most_at_keyboard ? 3 : key_sets.size()),
      [&](const KeySet& set) { return std::ranges::contains(set.keys, folded(pressed)); });
}

std::size_t Steering::direction_of(tankwar::Action action, tankwar::Pose pose) const {
  // To its driver a tank always faces up.
  const tankwar::Pose seen = by_screen_ ? pose : tankwar::Pose{0, 0, tankwar::Direction::up};
  return static_cast<std::size_t>(seen.after(action).dir);
}

std::optional<tankwar::Action> Steering::action_for(Key pressed, Seat seat, tankwar::Pose pose,
                                                    const PlayStatus& status) const {
  for (const KeySet& set : sets_of(seat, status)) {
    for (const tankwar::Action action : tankwar::all_actions) {
      if (folded(pressed) == set.keys[direction_of(action, pose)]) return action;
    }
  }
  return std::nullopt;
}

char32_t Steering::signpost(tankwar::Action action, Seat seat, tankwar::Pose pose,
                            const PlayStatus& status) const {
  const auto sets = sets_of(seat, status);
  if (sets.empty()) return U' ';
  return (status.keyboard.size() == 1 ? sets.front() : sets.back())
      .signs[direction_of(action, pose)];
}

Hints Steering::hints(const PlayStatus& status) const {
  Hints all;
  for (const Seat seat : status.ours) {
    if (!status.may_act(seat)) continue;
    if (status.keyboard.size() == 1) {
      all.push_back(by_screen_ ? Hint{"←↑↓→/WASD", "head there"}
                               : Hint{"←↑→/AWD", "left/on/right"});
      continue;
    }
    std::string keys;
    for (const KeySet& set : sets_of(seat, status))
      keys += std::format("{}{}", keys.empty() ? "" : "/", by_screen_ ? set.to_head : set.to_turn);
    all.push_back({keys, std::format("tank {}", utf8(letter_of(seat)))});
  }
  all.push_back({"Tab", by_screen_ ? "driver view" : "map view"});
  return all;
}

}  // namespace parlor::tui
