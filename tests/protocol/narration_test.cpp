#include <nlohmann/json.hpp>

#include "engine/engine.hpp"
#include "protocol/codec.hpp"
#include "protocol/wording/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {
namespace {

template <Game G>
reply::Narration narration_for(const typename G::View& view) {
  reply::State state;
  Engine(view, Random(1)).describe(state, true);
  return narration_of(state, {"Ada", "Bo"});
}

TEST_CASE("A tank's choices say where each leads, and what may meet it there") {
  using tankwar::Direction;
  tankwar::View view{.turn = 1,
                     .tanks = {{{3, 0, Direction::right}, 5}, {{6, 1, Direction::left}, 5}},
                     .bullets = {{{4, 2, Direction::up}, 1}}};
  const auto told = narration_for<TankWar>(view);
  REQUIRE(told.choices.size() == 6);
  CHECK(told.choices[0].text == "to 4,0, into a bullet's path");
  CHECK(told.choices[1].text == "to 3,-1, off the map");
  CHECK(told.choices[2].text == "to 3,1");
  CHECK(told.bullet_paths == std::vector<tankwar::Cell>{{4, 1}, {4, 0}});
  CHECK(told.summary.starts_with("Ada is at 3,0, facing right, with 5 life."));
  CHECK(told.summary.ends_with("4,2 flying up."));

  view.turn = 3;
  view.bullets.clear();
  CHECK(narration_for<TankWar>(view).choices[2].text == "to 3,1, where a shot may hit");
  view.tanks[1].pose.x = 4;
  CHECK(narration_for<TankWar>(view).choices[2].text == "to 3,1, where the tanks may crash");
}

TEST_CASE("A crowd's game with no winner is not called a draw for everybody") {
  tankwar::View view;
  view.tanks = {{{1, 1}, 0, 9}, {{5, 5}, 0, 9}, {{9, 9}, 0, 4}};
  const PlacedResult result{{{}, "destroyed"}, {1, 1, 3}};
  CHECK(full_ending(result, view, {"Ada", "Bo", "Cy"}).title == "First place is shared");
}

TEST_CASE("A pawn's choices are those that the rules allow") {
  chutes::View view{.board = {.jumps = {{4, 25}}}, .pawns = {{.tile = 2}, {}}, .roll = {{1, 1}}};
  const auto told = narration_for<Chutes>(view);
  REQUIRE(told.choices.size() == 2);
  CHECK(told.choices[0].text == "Lands on 4: a ladder up to 25");
  CHECK(told.choices[0].tile == 4);
  CHECK(told.choices[1].label == "Re-roll");
  CHECK(told.summary ==
        "Ada is on 2. Bo is in the tray. Ada has rolled 2. A roll of 2 takes Ada to 4: a ladder up "
        "to 25.");

  view.pawns[0] = {.rerolls = 0};
  CHECK(narration_for<Chutes>(view).choices.empty());  // The turn passes by itself.
}

TEST_CASE("No word tells where the bugs are") {
  Random random(1);
  const auto one = Zapper::set_up({}, 2, random);
  const auto other = Zapper::set_up({}, 2, random);
  REQUIRE(one.bugs != other.bugs);
  CHECK(encode(narration_for<Zapper>(one)) == encode(narration_for<Zapper>(other)));
}

TEST_CASE("Every table that the list of games offers can be created") {
  using Json = nlohmann::json;
  const Server server;
  Peer ada(server.address(), "Ada");
  ada.send(request::Games{});
  const auto games = ada.expect<reply::Games>();
  REQUIRE(games.rows.size() == all_games.size());
  for (std::size_t game = 0; game < all_games.size(); ++game) {
    std::vector<Json> all{Json::object()};
    for (const auto& field : games.rows[game].options) {
      REQUIRE(field.usual < std::ssize(field.values));
      for (const Json& so_far : std::exchange(all, {})) {
        for (const auto& value : field.values)
          all.emplace_back(so_far).update(Json::parse(value.options));
      }
    }
    for (const Json& options : all) {
      ada.send(Json{{"type", "create"}, {"game", name_of(all_games[game])}, {"options", options}}
                   .dump());
      CHECK(ada.expect<reply::Table>().game().index() == game);
      ada.send(request::Quit{});
      ada.expect<reply::Left>();
    }
  }
}

TEST_CASE("Narration comes just before each state, frame and waiting table, to those who ask") {
  const Server server;
  Peer ada(server.address());
  ada.send(request::Hello{.name = "Ada", .narrated = true});
  ada.send(request::Create{Setup<TankWar>{}});
  const auto next_narration = [](Peer& peer) {
    for (;;) {
      ServerMessage message = peer.next();
      if (auto* narration = std::get_if<reply::Narration>(&message)) return std::move(*narration);
      REQUIRE_FALSE(std::holds_alternative<reply::State>(message));
    }
  };
  CHECK(next_narration(ada).choices.empty());
  const std::string match = std::get<reply::Table>(ada.next()).match;
  Peer bo(server.address(), "Bo");
  bo.send(request::Join{match});
  next_narration(ada);
  ada.send(request::Start{});
  CHECK(next_narration(ada).choices.size() == 6);
  CHECK(std::get<reply::State>(ada.next()).seq == 0);

  Peer cy(server.address());
  cy.send(request::Hello{.name = "Cy", .narrated = true});
  cy.send(request::Watch{match});
  CHECK(next_narration(cy).seq == 0);
  CHECK(std::get<reply::State>(cy.next()).seq == 0);

  bo.send(request::Quit{});
  CHECK(next_narration(ada).ending.value().title == "Ada wins");
  CHECK(std::get<reply::State>(ada.next()).result.has_value());
  for (ServerMessage message; !std::holds_alternative<reply::State>(message = bo.next());)
    CHECK_FALSE(std::holds_alternative<reply::Narration>(message));

  ada.send(std::string(R"({"type":"replay","id":1,"offset":1})"));
  CHECK(next_narration(ada).beats.at(0).text == "Bo gave up");
  CHECK(std::get<reply::Frame>(ada.next()).seq == 1);
}

}  // namespace
}  // namespace parlor::test
