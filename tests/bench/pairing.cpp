#include "server/tournaments/schedule.hpp"
#include "tests/bench/measure.hpp"

namespace parlor::test {

bool bench_pairing() {
  using server::Schedule;
  constexpr int entrants = 1000;
  bool clean = true;
  Random random(1);
  for (const auto& [rounds, players] : {std::pair(10, 2), {50, 2}, {10, 4}, {50, 8}}) {
    Schedule schedule({Format::swiss, rounds, players}, entrants);
    const std::vector parts(entrants, Schedule::Part::ready);
    Samples samples;
    while (!schedule.is_over()) {
      std::vector<server::Fixture> made;
      samples.add(time_of([&] { made = schedule.plan(parts); }));
      clean = clean && std::ssize(made) == entrants / players;
      for (server::Fixture& fixture : made) {
        for (int seat = 0; seat < players; ++seat)
          fixture.places.push_back(random.between(1, players));
        schedule.put(fixture);
      }
    }
    report(std::format("{} rounds at tables of {}", rounds, players), samples.summary());
  }
  return clean;
}

}  // namespace parlor::test
