#include <set>

#include "client/bot/tankwar/levels.hpp"
#include "client/bot/tankwar/opponent_model.hpp"
#include "client/bot/tankwar/safety.hpp"
#include "tests/bot/duel.hpp"
#include "tests/support/catch.hpp"

namespace parlor::tankwar {
namespace {

View facing(Pose us, Pose them, int turn = 1) {
  return {.turn = turn, .tanks = {{us, 5}, {them, 5}}, .bullets = {}};
}

constexpr Pose far_corner{17, 17, Direction::left};

}  // namespace

TEST_CASE("Hard beats the wanderer and the dodger, and loses to nobody") {
  const auto wanderer = test::duel<TankWar>("hard", "wanderer", 20);
  CHECK(wanderer.won >= 19);
  const auto dodger = test::duel<TankWar>("hard", "dodger", 14);
  CHECK(dodger.won >= 10);
  CHECK(wanderer.lost + dodger.lost + test::duel<TankWar>("hard", "seer", 2).lost == 0);
}

TEST_CASE("Hard wins with any life") {
  CHECK(test::duel<TankWar>("hard", "wanderer", 4, {.life = GENERATE(1, 2, 500)}).won >= 3);
}

TEST_CASE("In Tank War normal beats easy, and easy can lose to a random driver") {
  CHECK(test::duel<TankWar>("normal", "easy", 40).won > 30);
  CHECK(test::duel<TankWar>("easy", "wanderer", 60).lost > 6);
}

TEST_CASE("The seer uses what it is told") {
  CHECK(test::duel<TankWar>("seer", "normal", 6).lost == 0);
}

TEST_CASE("Daring games from the usual start differ, and most are won by gunfire") {
  constexpr int games = 60;
  std::set<std::vector<Action>> stories;
  int by_gunfire = 0;
  int with_a_winner = 0;
  const arena::Entrant daring{"daring", Level::daring};
  for (int game = 0; game < games; ++game) {
    const arena::BoutRecord record = arena::play_bout({Setup<TankWar>{.table = {.seed = 1}},
                                                       {&daring, &daring},
                                                       Random::key_from_seed(game),
                                                       true});
    with_a_winner += record.result.winners.size();
    by_gunfire += record.ending == "gunfire" ? record.result.winners.size() : 0;
    std::vector<Action> story;
    for (const auto& frame : record.frames) {
      const auto& scene = std::get<Scene<TankWar>>(frame.scene);
      for (const Event& event : scene.events) {
        if (const auto* moved = std::get_if<Moved>(&event)) story.push_back(moved->action);
      }
    }
    stories.insert(story);
  }
  CHECK(stories.size() == games);
  CHECK(with_a_winner >= games * 7 / 10);
  CHECK(by_gunfire > with_a_winner / 2);
}

TEST_CASE("Safety passes over a move whose cost comes later") {
  // Forward reaches the edge facing out on turn 15, and that ring goes on turn 16.
  const auto position =
      ai::SearchPosition::seen_from(0, facing({9, 1, Direction::up}, far_corner, 14));
  CHECK(ai::Safety().first_safe(position, all_actions, 1) == Action::forward);
  CHECK(ai::Safety().first_safe(position, all_actions, 2) == Action::left);
}

TEST_CASE("Safety passes over a move that the other tank could shoot") {
  const View view = facing({10, 9, Direction::down}, {6, 10, Direction::right}, 0);
  CHECK(ai::Safety().first_safe(ai::SearchPosition::seen_from(0, view), all_actions, 4) !=
        Action::forward);
}

TEST_CASE("OpponentModel are learnt from the opponent's moves") {
  const Action habit = GENERATE(Action::forward, Action::left, Action::right);
  const auto position = ai::SearchPosition::seen_from(0, facing(far_corner, {8, 8, Direction::up}));
  ai::Outcomes outcomes;
  ai::play_all(position, outcomes);
  ai::OpponentModel habits;
  CHECK(habits.predict(position, outcomes, habit)[habit] < 0.4);
  for (int turn = 0; turn < 40; ++turn) habits.learn(position, habit, habit);
  CHECK(habits.predict(position, outcomes, habit)[habit] > 0.7);
}

TEST_CASE("A tank far off the map turns back") {
  const auto strategy = bot::make_strategy(TankWar{}, Level::hard, Random(1));
  View view = facing({-40, 9, Direction::up}, {4'000'000, 9, Direction::right});
  view.tanks[0].life = view.tanks[1].life = 1000;
  for (int turn = 0; turn < 60; ++turn) {
    resolve(view, {strategy->decide(view, 0).move.action, Action::forward});
  }
  CHECK(inside(view.bounds, view.tanks[0].pose.cell()));
}

}  // namespace parlor::tankwar
