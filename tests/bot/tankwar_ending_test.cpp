#include "client/bot/tankwar/ending.hpp"
#include "client/bot/tankwar/searchers.hpp"
#include "tests/bot/duel.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar {
namespace {

// Two level tanks on the 4 by 4 map, two turns before it shrinks.
ai::SearchPosition late_duel(int shrink_every = usual_shrink_every) {
  return {{.turn = 9 * shrink_every - 2,
           .bounds = {8, 11},
           .tanks = {{{8, 9, Direction::right}, 3}, {{11, 10, Direction::left}, 3}},
           .bullets = {},
           .shrink_every = shrink_every}};
}

// Whether any replies put us behind, if we follow `ending` for as long as we are level.
bool can_fall_behind(ai::Ending& ending, const ai::SearchPosition& position, int turns) {
  if (position.fate != ai::Fate::open) return position.fate == ai::Fate::lost;
  if (position.lead() != 0 || turns == 0) return position.lead() < 0;
  const auto ours = ending.best_move(position, ai::OpponentModel());
  return !ours || std::ranges::any_of(all_actions, [&](Action theirs) {
    ai::SearchPosition next;
    position.play(*ours, theirs, next);
    return can_fall_behind(ending, next, turns - 1);
  });
}

}  // namespace

TEST_CASE("The ending keeps the draw against every run of replies") {
  ai::Ending ending;
  CHECK_FALSE(can_fall_behind(ending, late_duel(GENERATE(4, blitz_shrink_every, 16)), 7));
}

TEST_CASE("The ending turns a safe lead into a win") {
  ai::Ending ending;
  Random random(GENERATE(1, 2, 3));
  ai::SearchPosition position = late_duel(blitz_shrink_every);
  position.view.tanks[1].life = 1;
  while (position.fate == ai::Fate::open) {
    const auto ours = ending.best_move(position, ai::OpponentModel());
    REQUIRE(ours);
    position.play(ours.value_or(Action::forward), ai::maximin_move(position, random), position);
  }
  CHECK(position.fate == ai::Fate::won);
}

TEST_CASE("The ending declines what it cannot solve") {
  ai::SearchPosition position = late_duel();
  SECTION("too early") { position.view.turn = 100; }
  SECTION("too much life") { position.view.tanks[0].life = position.view.tanks[1].life = 500; }
  SECTION("behind") { position.view.tanks[0].life = 1; }
  CHECK_FALSE(ai::Ending().best_move(position, ai::OpponentModel()));
}

TEST_CASE("The searching baselines beat the wanderer") {
  const char* searcher = GENERATE("mcts", "sampler", "maximin");
  const auto score =
      test::duel<TankWar>(searcher, "wanderer", 6, {.shrink_every = blitz_shrink_every});
  CHECK(score.won > score.lost);
}

}  // namespace parlor::tankwar
