#include "client/bot/zapper/levels.hpp"
#include "tests/bot/duel.hpp"
#include "tests/support/catch.hpp"

namespace parlor::zapper {

TEST_CASE("In Bug Zapper each level beats the one below") {
  CHECK(test::duel<Zapper>("hard", "normal", 100).won > 75);
  CHECK(test::duel<Zapper>("normal", "easy", 100).won > 65);
}

TEST_CASE("Hard shoots where bugs overlap") {
  View view;
  view.bugs = {{20, 50}, {300, 200}, {500, 350}, {310, 195}, {295, 212}};
  int triples = 0;
  for (int seed = 0; seed < 50; ++seed) {
    const Point shot =
        bot::make_strategy(Zapper{}, Level::hard, Random(seed))->decide(view, 0).move;
    triples += view.bugs[1].hit_by(shot) && view.bugs[3].hit_by(shot) && view.bugs[4].hit_by(shot);
  }
  CHECK(triples > 40);
}

TEST_CASE("A second try at a bug hits more often than the first") {
  View view;
  view.bugs = {{300, 200}};
  constexpr int tries = 1000;
  int misses = 0;
  int second_misses = 0;
  for (int seed = 0; seed < tries; ++seed) {
    const auto strategy = bot::make_strategy(Zapper{}, Level::normal, Random(seed));
    if (view.bugs[0].hit_by(strategy->decide(view, 0).move)) continue;
    ++misses;
    second_misses += !view.bugs[0].hit_by(strategy->decide(view, 0).move);
  }
  CHECK(second_misses * tries < misses * misses);
}

}  // namespace parlor::zapper
