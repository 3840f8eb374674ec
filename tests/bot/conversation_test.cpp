#include "client/bot/conversation.hpp"

#include "client/bot/catalog.hpp"
#include "protocol/codec.hpp"
#include "tests/support/catch.hpp"

namespace parlor::bot {
namespace {

Conversation new_conversation(std::optional<request::Join> join = request::Join{"K7QD"}) {
  return {std::move(join),
          [](const AnyGame& game) { return strategy_for(game, Level::easy, Random(1)); }};
}

Conversation seated_conversation() {
  Conversation conversation = new_conversation();
  conversation.react(reply::Welcome{});
  conversation.react(reply::Joined{"K7QD", 0});
  return conversation;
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
  Conversation conversation = new_conversation();
  CHECK_THAT(said(conversation.react(reply::Welcome{})), test::has(R"("match":"K7QD")"));
  CHECK_THAT(said(conversation.react(reply::Welcome{})), test::has(R"("type":"join")"));
  conversation.react(reply::Joined{"K7QD", 1});
  CHECK(std::holds_alternative<CancelSend>(conversation.react(welcome_back())));
  CHECK(std::get<StopPlaying>(conversation.react(reply::Welcome{})).failed);
}

TEST_CASE("A bot that has only a token fails if the token holds no seat") {
  CHECK(std::get<StopPlaying>(new_conversation(std::nullopt).react(reply::Welcome{})).failed);
}

TEST_CASE("A bot waits out the animation and answers with the state's seq") {
  reply::State state = our_turn<TankWar>(12);
  state.busy_ms = 240;
  const Reaction reaction = seated_conversation().react(state);
  CHECK_THAT(said(reaction), test::has(R"("seq":12)"));
  CHECK(std::get<Send>(reaction).delay == Millis(240));
}

TEST_CASE("A state that comes again gets the same answer, or none if the first arrived") {
  Conversation conversation = seated_conversation();
  reply::State state = our_turn<Zapper>(3);
  const std::string first = said(conversation.react(state));
  conversation.react(welcome_back());
  conversation.react(reply::Joined{"K7QD", 0});
  CHECK(said(conversation.react(state)) == first);
  state.waiting = Seats::only(1);
  CHECK(std::holds_alternative<CancelSend>(conversation.react(state)));
  CHECK(std::holds_alternative<NoChange>(conversation.react(refused(code::busy))));
}

TEST_CASE("A bot in a crowd keeps its move as others choose, and watches once it is destroyed") {
  Conversation conversation = seated_conversation();
  Random random(1);
  tankwar::View view = TankWar::set_up({}, 3, random);
  reply::State state = our_turn<TankWar>(3);
  state.scene = Scene<TankWar>{view, {}};
  const std::string move = said(conversation.react(state));
  CHECK(std::holds_alternative<NoChange>(
      conversation.react(reply::Waiting{"K7QD", 3, Seats::only(0)})));
  CHECK(said(conversation.react(refused(code::busy))) == move);

  view.tanks[0].out = 1;
  state.scene = Scene<TankWar>{view, {}};
  state.waiting = tankwar::in_play(view);
  CHECK(std::holds_alternative<CancelSend>(conversation.react(state)));
  state.result = PlacedResult{{Seats::only(2), "destroyed"}};
  CHECK_FALSE(std::get<StopPlaying>(conversation.react(state)).failed);
}

TEST_CASE("A bot repeats a command that was refused for the moment") {
  Conversation conversation = seated_conversation();
  const std::string first = said(conversation.react(our_turn<Zapper>(3)));
  CHECK(said(conversation.react(refused(GENERATE(code::busy, code::storage, code::too_fast)))) ==
        first);
  CHECK(said(conversation.react(reply::Notice{{std::string(code::storage_restored), ""}})) ==
        first);
  CHECK(std::holds_alternative<NoChange>(conversation.react(refused(code::stale))));
  CHECK(std::holds_alternative<NoChange>(conversation.react(refused(code::not_your_turn))));
}

TEST_CASE("A bot takes a refusal to be of the request that it names") {
  const auto refusal_of = [](std::string request, std::string_view why) {
    reply::Error error = refused(why);
    error.request = std::move(request);
    return error;
  };
  Conversation seated = seated_conversation();
  const std::string move = said(seated.react(our_turn<Zapper>(3)));
  CHECK(said(seated.react(refusal_of("move", code::too_fast))) == move);
  CHECK(std::holds_alternative<NoChange>(seated.react(refusal_of("join", code::too_fast))));

  Conversation joining = new_conversation();
  joining.react(reply::Welcome{});
  CHECK(std::get<StopPlaying>(joining.react(refusal_of("join", code::not_playing))).failed);
}

TEST_CASE("Any other refusal ends the bot, with the server's words made safe") {
  const auto ending = std::get<StopPlaying>(seated_conversation().react(refused(code::no_match)));
  CHECK(ending.failed);
  CHECK(ending.message == "No.?[2J");
}

TEST_CASE("A result or a closed table ends the bot without failure") {
  reply::State state = our_turn<Chutes>(9);
  state.result = PlacedResult{{Seats::only(1), "finished"}};
  CHECK(std::get<StopPlaying>(seated_conversation().react(state)).message == "Lost (finished).");
  CHECK_FALSE(
      std::get<StopPlaying>(seated_conversation().react(reply::Left{"K7QD", LeaveReason::saved}))
          .failed);
}

TEST_CASE("A bot pauses like a person, but not at pace 0 or near a deadline") {
  const auto pause = [](double pace, std::optional<int> deadline_ms) {
    Conversation conversation = seated_conversation();
    reply::Table table;
    table.pace = pace;
    conversation.react(table);
    reply::State state = our_turn<Chutes>(0);
    state.deadline_ms = deadline_ms;
    return std::get<Send>(conversation.react(state)).delay.count();
  };
  CHECK(pause(1, 10'000) > 300);
  CHECK(pause(0, std::nullopt) == 0);
  CHECK(pause(10, 900) == 0);
  CHECK(pause(10, 4000) <= 500);
}

}  // namespace parlor::bot
