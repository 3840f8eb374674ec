// Points, ties and pairings, with no lobby.
#include "server/tournaments/schedule.hpp"

#include <numeric>
#include <set>

#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

using server::Fixture;
using server::Schedule;
using Part = Schedule::Part;

Score score_of(const Scoreboard& scores, int entrant) {
  const auto all = scores.ranked();
  return *std::ranges::find(all, entrant, &Score::entrant);
}

TEST_CASE("A game's point is shared out by opponents") {
  struct Case {
    std::vector<Placing> seats;
    std::vector<double> points;
  };
  const std::vector<Case> cases{
      {{{0, 1}, {1, 2}}, {1, 0}},
      {{{0, 1}, {1, 1}}, {0.5, 0.5}},
      {{{0, 3}, {1, 1}, {2, 2}}, {0, 1, 0.5}},
      {{{0, 1}, {1, 2}, {2, 2}, {3, 4}}, {1, 0.5, 0.5, 0}},
      {{{0, 1}, {1, 1}, {2, 3}}, {0.75, 0.75, 0}},
      {{{0, 1, true}, {1, 1, true}}, {0, 0}},
      {{{0, 2}, {1, 1}, {2, 1, true}}, {0.5, 1, 0}},
  };
  for (const auto& [seats, points] : cases) {
    Scoreboard scores(static_cast<int>(seats.size()));
    scores.add_game(seats);
    for (int entrant = 0; entrant < scores.size(); ++entrant) {
      CHECK(score_of(scores, entrant).points == points[entrant]);
      CHECK(score_of(scores, entrant).wins == int{points[entrant] == 1});
    }
  }
}

TEST_CASE("Ties go to the stronger opponents, then to wins, and are then shared") {
  struct Case {
    std::vector<std::array<Placing, 2>> games;
    std::array<int, 2> ranks;  // Of entrants 0 and 1.
    std::string why;
  };
  const auto beat = [](int one, int other) {
    return std::array<Placing, 2>{{{one, 1}, {other, 2}}};
  };
  const auto drew = [](int one, int other) {
    return std::array<Placing, 2>{{{one, 1}, {other, 1}}};
  };
  const std::vector<Case> cases{
      {{beat(0, 2), beat(1, 3), drew(2, 4)}, {1, 2}, "above Bob on opponents' points"},
      {{beat(0, 2), drew(1, 3), drew(1, 4), drew(2, 5)}, {1, 2}, "above Bob on wins"},
      {{beat(0, 2), beat(1, 3)}, {1, 1}, "level with Bob"},
      {{beat(0, 2), drew(1, 3)}, {1, 2}, ""},
  };
  for (const auto& [games, ranks, why] : cases) {
    Scoreboard scores(6);
    for (const auto& game : games) scores.add_game(game);
    CHECK(std::array{score_of(scores, 0).rank, score_of(scores, 1).rank} == ranks);
    CHECK(tie_reason(score_of(scores, 0), score_of(scores, 1), "Bob") == why);
  }
}

// A tournament with random results. With `troubled`, people also go out, return, leave and arrive.
struct Trial {
  Trial(const Schedule::Terms& terms, int entrants, std::uint64_t seed)
      : schedule(terms, entrants), parts(entrants, Part::ready), random(seed) {}

  void play(bool troubled) {
    while (!schedule.is_over()) {
      if (troubled) disturb();
      const auto before = schedule.scores().ranked();
      const auto made = schedule.plan(parts);
      for (const Fixture& fixture : made) check(fixture, before);
      if (schedule.terms().format == Format::league && scores().size() <= 20) check_no_free_pair();
      for (auto [number, fixture] : std::map(schedule.open())) {
        if (random.between(0, 3) == 0) continue;  // A slow table.
        for (const int entrant : fixture.entrants) {
          fixture.places.push_back(random.between(1, static_cast<int>(fixture.entrants.size())));
          busy.erase(entrant);
        }
        schedule.put(fixture);
        over[number] = fixture;
      }
    }
  }

  void disturb() {
    // The first never goes, so that somebody is left to finish.
    Part& part = parts[random.between(1, scores().size() - 1)];
    if (part != Part::left) {
      part = std::array{Part::ready, Part::ready, Part::out, Part::out,
                        Part::left}[random.between(0, 4)];
    }
    if (scores().size() < 200 && !schedule.is_past_half_way() && random.between(0, 9) == 0) {
      schedule.add_entrant();
      parts.push_back(Part::ready);
    }
  }

  void check(const Fixture& fixture, const std::vector<Score>& before) {
    if (fixture.is_over()) over[fixture.number] = fixture;
    if (fixture.entrants.size() == 1) {
      const int byes = std::ranges::find(before, fixture.entrants[0], &Score::entrant)->byes;
      REQUIRE(std::ranges::none_of(before, [&](const Score& other) {
        return parts[other.entrant] == Part::ready && other.byes < byes;
      }));
    }
    const auto may_sit = [&](int one) {
      return parts[one] == Part::ready && busy.insert(one).second;
    };
    const bool is_sound = std::ssize(fixture.entrants) <= schedule.terms().table_size &&
                          (fixture.is_over() || std::ranges::all_of(fixture.entrants, may_sit));
    if (!is_sound) FAIL("Fixture " << fixture.number << " seats somebody who cannot sit there.");
    if (schedule.terms().format == Format::league) return;
    for (const int entrant : fixture.entrants) {
      if (!rounds_taken.emplace(entrant, fixture.round).second) FAIL("Paired twice in a round.");
    }
    REQUIRE(std::ranges::count(parts, Part::ready) >= std::ssize(fixture.entrants));
  }

  void check_no_free_pair() const {
    const auto is_free = [&](int one) { return parts[one] == Part::ready && !busy.contains(one); };
    for (int one = 0; one < scores().size(); ++one) {
      for (int other = 0; other < one && is_free(one); ++other) {
        if (is_free(other)) REQUIRE(scores().meetings(one, other) == schedule.terms().rounds);
      }
    }
  }

  // As after a restart.
  void check_rebuilt() const {
    Schedule rebuilt(schedule.terms(), scores().size());
    for (const auto& [number, fixture] : over) rebuilt.put(fixture);
    CHECK(rebuilt.is_over());
    const auto merit = [](const Score& s) { return std::tuple(s.entrant, s.points, s.tiebreak); };
    CHECK(std::ranges::equal(rebuilt.scores().ranked(), scores().ranked(), {}, merit, merit));
  }

  const Scoreboard& scores() const { return schedule.scores(); }

  Schedule schedule;
  std::vector<Part> parts;
  Random random;
  std::set<int> busy;
  std::set<std::pair<int, int>> rounds_taken;
  std::map<int, Fixture> over;
};

TEST_CASE("A league plays every pair so many times, swapping seats, whoever comes and goes") {
  for (const int entrants : {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 33, 200}) {
    const int rounds = entrants == 200 ? 1 : 2 + entrants % 2;
    CAPTURE(entrants);
    Trial trial({Format::league, rounds}, entrants, entrants);
    trial.play(true);
    std::map<std::pair<int, int>, int> seatings;
    for (const auto& [number, game] : trial.over) ++seatings[{game.entrants[0], game.entrants[1]}];
    int wrong = 0;
    for (int one = 0; one < trial.scores().size(); ++one) {
      for (int other = 0; other < one; ++other) {
        const int home = seatings[{one, other}];
        const int away = seatings[{other, one}];
        wrong += int{home + away != rounds || std::abs(home - away) > 1};
      }
    }
    CHECK(wrong == 0);
    trial.check_rebuilt();
  }
}

TEST_CASE("A Swiss seats nobody twice and shares out byes, whoever comes and goes") {
  for (int entrants = 2; entrants <= 200; entrants += 1 + entrants / 6) {
    CAPTURE(entrants);
    Trial trial({Format::swiss, 7, std::array{2, 2, 3, 4, 8}[entrants % 5]}, entrants, entrants);
    trial.play(true);
    CHECK(std::ranges::count(trial.rounds_taken, 0, &std::pair<int, int>::first) == 7);
    trial.check_rebuilt();
  }
}

TEST_CASE("A Swiss of the usual length has everybody in each round, and no repeats") {
  for (int entrants = 4; entrants <= 200; entrants += 1 + entrants / 20) {
    CAPTURE(entrants);
    const int rounds = std::max(3, static_cast<int>(std::bit_width(entrants - 1U)));
    Trial trial({Format::swiss, rounds}, entrants, entrants);
    trial.play(false);
    CHECK(std::ssize(trial.rounds_taken) == entrants * rounds);
    CHECK(std::ranges::none_of(trial.over, [&](const auto& entry) {
      const auto& seats = entry.second.entrants;
      return seats.size() == 2 && trial.scores().meetings(seats[0], seats[1]) > 1;
    }));
  }
}

TEST_CASE("A Swiss seats winners with winners, takes the games in turn, and closes half-way") {
  Schedule schedule({Format::swiss, 4}, 8);
  for (int round = 0; round < 3; ++round) {
    CHECK(!schedule.is_past_half_way());
    for (Fixture fixture : schedule.plan(std::vector(8, Part::ready))) {
      CHECK(fixture.game.index() == all_games[round].index());
      CHECK(score_of(schedule.scores(), fixture.entrants[0]).points ==
            score_of(schedule.scores(), fixture.entrants[1]).points);
      CHECK(schedule.is_past_half_way() == (round == 2));
      fixture.places = {1, 2};
      schedule.put(fixture);
    }
  }
}

}  // namespace
}  // namespace parlor::test
