#include "client/bot/arena/schedule.hpp"

#include <algorithm>
#include <format>

#include "client/bot/arena/digest.hpp"

namespace parlor::arena {
namespace {

std::vector<tankwar::Pose> mirrored_starts(Random& random) {
  using tankwar::Direction;
  const int last = tankwar::starting_map.max;
  const int x = random.between(0, last);
  const int y = random.between(0, last);
  const int dir = random.between(0, 3);
  return {{x, y, static_cast<Direction>(dir)},
          {last - x, last - y, static_cast<Direction>((dir + 2) % 4)}};
}

}  // namespace

Schedule::Schedule(const ArenaPlan& plan, std::vector<int> field)
    : plan_(plan), field_(std::move(field)) {
  const int count = static_cast<int>(field_.size());
  if (count < plan.players || (plan.gauntlet && field_[0] != 0)) return;
  if (plan.players > 2) {
    rounds_ = (plan.games + plan.players - 1) / plan.players;
    round_size_ = plan.gauntlet ? plan.players : count;
    return;
  }
  for (int first = 0; first < (plan.gauntlet ? 1 : count); ++first) {
    for (int second = first + 1; second < count; ++second) {
      pairs_.push_back({field_[first], field_[second]});
    }
  }
  rounds_ = plan.games;
  round_size_ = static_cast<int>(pairs_.size());
}

Fixture Schedule::at(std::int64_t number) const {
  const auto round = static_cast<int>(number / round_size_);
  const auto table = static_cast<int>(number % round_size_);
  if (plan_.players > 2) return at_large_table(round, table);
  return {round, {pairs_[table][round % 2], pairs_[table][1 - round % 2]}};
}

// Each round puts the field in a new ring, and each run of neighbours is a table. So everybody has
// every seat once a round, and a newcomer changes only the tables at which they sit.
Fixture Schedule::at_large_table(int round, int table) const {
  std::vector<std::pair<std::uint64_t, int>> ring;
  ring.reserve(field_.size());
  for (const int entrant : field_) {
    const auto lot = std::format("{} {} {}", plan_.seed, round, plan_.entrants[entrant].name);
    ring.emplace_back(digest_of(lot), entrant);
  }
  std::ranges::sort(ring);
  const auto first = std::ranges::find(ring, field_[0], &decltype(ring)::value_type::second);
  const auto start = first - ring.begin() + std::ssize(ring) - table;
  Fixture fixture{round};
  for (Seat seat = 0; seat < plan_.players; ++seat) {
    fixture.seats.push_back(ring[(start + seat) % std::ssize(ring)].second);
  }
  return fixture;
}

// A duel's rounds 0 and 1 share a start and a stream of dice, then 2 and 3, and so on. At a larger
// table the games of one round do.
Bout Schedule::bout_for(const Fixture& fixture) const {
  const bool duel = plan_.players == 2;
  Random random(Random::key_from_seed(plan_.seed), duel ? fixture.round / 2 : fixture.round);
  Bout bout{.setup = plan_.setup};
  // 53 bits survive any JSON parser.
  std::visit([&](auto& setup) { setup.table.seed = random.bits() >> 11U; }, bout.setup);
  auto* tanks = std::get_if<Setup<TankWar>>(&bout.setup);
  if (tanks != nullptr && duel && plan_.random_starts) tanks->rules.tanks = mirrored_starts(random);
  for (const int entrant : fixture.seats) bout.seats.push_back(&plan_.entrants[entrant]);
  const std::uint64_t turn = duel ? fixture.round % 2 : digest_of(bout.seats[0]->name);
  bout.key = Random::key_from_seed(random.bits() + turn);
  return bout;
}

}  // namespace parlor::arena
