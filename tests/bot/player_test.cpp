#include "client/bot/player.hpp"

#include "client/bot/catalog.hpp"
#include "protocol/codec.hpp"
#include "tests/support/catch.hpp"

namespace parlor::bot {
namespace {

Player new_player(std::optional<request::Join> join = request::Join{"K7QD"}) {
  return {std::move(join),
          [](const AnyGame& game) { return strategy_for(game, Level::easy, Random(1)); }};
}

Player seated_player() {
  Player player = new_player();
  player.react(reply::Welcome{});
  player.react(reply::Joined{"K7QD", 0});
  return player;
}

template <Game G>
reply::State our_turn(int seq) {
  Random random(1);
  reply::State state;
  state.seq = seq;
  state.waiting = Seats::only(0);
  state.scene = Scene<G>{G::set_up({}, 2, random), {}};
  return state;
}

reply::Error refused(std::string_view why) { return {{std::string(why), "No.\x1b[2J"}}; }

reply::Welcome welcome_back() {
  reply::Welcome welcome;
  welcome.rejoined = true;
  return welcome;
}

std::string said(const Reaction& reaction) { return encode(std::get<Send>(reaction).message); }

}  // namespace

TEST_CASE("A bot asks for a seat until it has one, and fails if it then loses it") {
  Player player = new_player();
  CHECK_THAT(said(player.react(reply::Welcome{})), test::has(R"("match":"K7QD")"));
  CHECK_THAT(said(player.react(reply::Welcome{})), test::has(R"("type":"join")"));
  player.react(reply::Joined{"K7QD", 1});
  CHECK(std::holds_alternative<Hold>(player.react(welcome_back())));
  CHECK(std::get<Finish>(player.react(reply::Welcome{})).failed);
}

TEST_CASE("A bot that has only a token fails if the token holds no seat") {
  CHECK(std::get<Finish>(new_player(std::nullopt).react(reply::Welcome{})).failed);
}

TEST_CASE("A bot waits out the animation and answers with the state's seq") {
  reply::State state = our_turn<TankWar>(12);
  state.busy_ms = 240;
  const Reaction reaction = seated_player().react(state);
  CHECK_THAT(said(reaction), test::has(R"("seq":12)"));
  CHECK(std::get<Send>(reaction).delay == Millis(240));
}

TEST_CASE("A state that comes again gets the same answer, or none if the first arrived") {
  Player player = seated_player();
  reply::State state = our_turn<Zapper>(3);
  const std::string first = said(player.react(state));
  player.react(welcome_back());
  player.react(reply::Joined{"K7QD", 0});
  CHECK(said(player.react(state)) == first);
  state.waiting = Seats::only(1);
  CHECK(std::holds_alternative<Hold>(player.react(state)));
  CHECK(std::holds_alternative<Carry>(player.react(refused(code::busy))));
}

TEST_CASE("A bot repeats a command that was refused for the moment") {
  Player player = seated_player();
  const std::string first = said(player.react(our_turn<Zapper>(3)));
  CHECK(said(player.react(refused(GENERATE(code::busy, code::storage, code::too_fast)))) == first);
  CHECK(said(player.react(reply::Notice{{std::string(code::storage_restored), ""}})) == first);
  CHECK(std::holds_alternative<Carry>(player.react(refused(code::stale))));
  CHECK(std::holds_alternative<Carry>(player.react(refused(code::not_your_turn))));
}

TEST_CASE("Any other refusal ends the bot, with the server's words made safe") {
  const auto finish = std::get<Finish>(seated_player().react(refused(code::no_match)));
  CHECK(finish.failed);
  CHECK(finish.message == "No.?[2J");
}

TEST_CASE("A result or a closed table ends the bot without failure") {
  reply::State state = our_turn<Chutes>(9);
  state.result = PlacedResult{{Seats::only(1), "finished"}};
  CHECK(std::get<Finish>(seated_player().react(state)).message == "Lost (finished).");
  CHECK_FALSE(
      std::get<Finish>(seated_player().react(reply::Left{"K7QD", LeaveReason::saved})).failed);
}

TEST_CASE("A bot pauses like a person, but not at pace 0 or near a deadline") {
  const auto pause = [](double pace, std::optional<int> deadline_ms) {
    Player player = seated_player();
    reply::Table table;
    table.pace = pace;
    player.react(table);
    reply::State state = our_turn<Chutes>(0);
    state.deadline_ms = deadline_ms;
    return std::get<Send>(player.react(state)).delay.count();
  };
  CHECK(pause(1, 10'000) > 300);
  CHECK(pause(0, std::nullopt) == 0);
  CHECK(pause(10, 900) == 0);
  CHECK(pause(10, 4000) <= 500);
}

}  // namespace parlor::bot
