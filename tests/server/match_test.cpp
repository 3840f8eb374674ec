// Turns, clocks and commands, the same for every game.
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

constexpr const char* turn_left = R"({"type":"move","action":"left"})";
constexpr const char* turn_right = R"({"type":"move","action":"right"})";

TEST_CASE("The first of two moves sends nothing, and the second one state to all") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  CHECK(eve.last<reply::Joined>().seat == std::nullopt);
  CHECK(eve.state().deadline_ms == 10'000);
  for (Client* client : {&ada, &bob, &eve}) client->text.clear();

  CHECK(ada.say(turn_right).empty());
  CHECK((ada.text + bob.text + eve.text).empty());
  bob.say(turn_right);
  CHECK(ada.state().seq == 1);
  CHECK(ada.text == encode(ada.state()));
  CHECK(bob.text == ada.text);
  CHECK(eve.text == ada.text);
}

TEST_CASE("A move at the deadline makes exactly one turn and never carries over") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  const std::string move = R"({"type":"move","action":"right","seq":0})";
  ada.say(move);
  world.advance(9999ms);
  const bool late = GENERATE(false, true);
  if (late) world.advance(1ms);
  CHECK(bob.say(move) == (late ? "stale" : ""));
  world.advance(9s);
  CHECK(ada.state().seq == 1);
  CHECK(ada.view<TankWar>().tanks[1].pose.dir ==
        (late ? tankwar::Direction::left : tankwar::Direction::up));
  CHECK(ada.state().waiting.size() == 2);
  CHECK((ada.text.contains(R"({"type":"timeout","seat":1})")) == late);
}

TEST_CASE("Nothing but quitting is taken during an animation, and the clock waits for it") {
  World world;
  auto [ada, bob] = world.start(R"({"type":"create","game":"tankwar","options":{"pace":2}})");
  ada.say(turn_right);
  bob.say(turn_right);
  const int busy = ada.state().busy_ms;
  CHECK(busy == 480);
  CHECK(ada.state().deadline_ms == 10'000 + busy);
  world.advance(Millis(busy - 1));
  CHECK(ada.say(turn_left) == "busy");
  SECTION("and then it is") {
    world.advance(1ms);
    CHECK(ada.say(turn_left).empty());
    world.advance(9999ms);
    CHECK(ada.state().seq == 1);
    world.advance(1ms);
    CHECK(ada.state().seq == 2);
  }
  SECTION("quit") {
    CHECK(ada.say(request::Quit{}).empty());
    CHECK(bob.state().result == Result{Seats::only(1), "forfeit"});
    CHECK(bob.state().deadline_ms == std::nullopt);
  }
}

TEST_CASE("One clock covers a whole turn, and a late undo touches nobody's move") {
  World world;
  auto [ada, bob] = world.start(
      R"({"type":"create","game":"chutes","options":{"dice":"1d12","jumps":[],"seed":1}})");
  const auto can_undo = [](const chutes::View& view) {
    return view.current == 0 && !view.pawns[0].moves.empty() && !view.pawns[1].moves.empty();
  };
  while (!can_undo(ada.view<Chutes>())) {
    Client& current = ada.view<Chutes>().current == 0 ? ada : bob;
    if (current.view<Chutes>().pawns[*current.seat].moves.size() > 1) {
      world.advance(10s);
      continue;
    }
    current.say(request::Roll{});
    current.say(R"({"type":"move"})");
    world.advance(Millis(ada.state().busy_ms));
  }
  world.advance(4s);
  ada.say(request::Roll{});
  CHECK(ada.state().deadline_ms == 6000);

  SECTION("an undo's animation costs no time") {
    ada.say(request::Undo{});
    CHECK(ada.state().busy_ms > 0);
    CHECK(ada.state().deadline_ms == 6000 + ada.state().busy_ms);
  }
  SECTION("an undo as the turn runs out") {
    const int seq = ada.state().seq;
    const auto pawns = ada.view<Chutes>().pawns;
    world.advance(6s);
    CHECK(ada.say(request::Undo{{seq}}) == "stale");
    CHECK(ada.say(request::Undo{}) == "not_your_turn");
    CHECK(ada.view<Chutes>().pawns == pawns);
    CHECK(ada.state().deadline_ms == 10'000);
  }
}

TEST_CASE("The clock can be off, and is for a lone player") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar", R"(,"turn_seconds":0)"));
  Client& solo = world.arrive("Solo");
  solo.say(R"({"type":"create","game":"zapper"})");
  solo.say(request::Start{});
  world.advance(24h);
  for (const Client* client : {&ada, &solo}) {
    CHECK(client->state().seq == 0);
    CHECK(client->state().deadline_ms == std::nullopt);
  }
}

TEST_CASE("Every command from someone who may not send it is refused and changes nothing") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes"));
  Client& watcher = world.arrive("Eve");
  watcher.say(request::Watch{ada.match()});
  Client& idler = world.arrive("Ian");
  Client& outsider = world.come_back(std::string(32, 'a'));
  Client& neighbour = world.arrive("Ned");
  neighbour.say(create_line("chutes"));
  world.advance(2s);
  ada.text.clear();

  const std::vector<ClientMessage> plays{request::Roll{}, request::Undo{}, request::Move{}};
  const std::vector<ClientMessage> hosts{request::Start{}, request::End{}, request::Save{},
                                         request::AddBot{}, request::Remove{0}};
  for (const auto& play : plays) {
    CHECK(bob.say(play) == "not_your_turn");
    CHECK(watcher.say(play) == "not_seated");
    CHECK(idler.say(play) == "not_at_table");
    CHECK(outsider.say(play) == "not_at_table");
    CHECK(neighbour.say(play) == "not_playing");
  }
  for (const auto& order : hosts) {
    CHECK(bob.say(order) == "not_host");
    CHECK(watcher.say(order) == "not_host");
    CHECK(idler.say(order) == "not_at_table");
  }
  CHECK(idler.say(request::Join{ada.match()}) == "no_seat");
  CHECK(bob.say(create_line("zapper")) == "already_at_table");
  CHECK(neighbour.say(request::Watch{ada.match()}) == "already_at_table");
  CHECK(ada.text.empty());
  CHECK(ada.say(request::Remove{1}) == "illegal");
  CHECK(ada.say(request::Start{}) == "not_ready");
}

TEST_CASE("Nobody hears a pending move, a seed or another's token") {
  const auto heard_by_others = [](const char* secret_move) {
    World world;
    auto [ada, bob] = world.start(create_line("tankwar", R"(,"seed":987654321)"));
    ada.say(secret_move);
    Client& eve = world.arrive("Eve");
    for (const auto& question :
         std::vector<ClientMessage>{request::Browse{}, request::History{}, request::Replay{{}, 1},
                                    request::Saves{}, request::Watch{ada.match()}}) {
      eve.say(question);
    }
    const Client& bob_again = world.come_back(bob.token);
    CHECK(eve.all<reply::Frame>().empty());
    CHECK(!eve.text.contains(bob.token));
    std::string heard = bob.text + bob_again.text + eve.text;
    CHECK(!heard.contains(ada.token));
    CHECK(!heard.contains("987654321"));
    CHECK(!heard.contains("\"key\""));
    return heard;
  };
  CHECK(heard_by_others(turn_left) == heard_by_others(turn_right));
}

TEST_CASE("A replay gives the states that were played, from any point") {
  World world;
  const std::string game = GENERATE("tankwar", "chutes", "zapper");
  auto [ada, bob] = world.start(create_line(game));
  world.advance(10s);
  world.play_out(ada, bob);
  const auto played = ada.all<reply::State>();
  world.crash();

  Client& eve = world.arrive("Eve");
  eve.say(request::History{});
  const reply::Replay summary = eve.last<reply::History>().rows.at(0).known().value();
  CHECK(summary.players == std::vector<std::string>{"Ada", "Bob"});
  REQUIRE(summary.frames == std::ssize(played));
  for (int seq = summary.frames - 1; seq >= 0; --seq) {
    eve.say(request::Replay{{seq, 1}, summary.id});
    reply::State frame = eve.last<reply::Frame>();
    frame.busy_ms = 0;
    frame.deadline_ms = played[seq].deadline_ms;
    REQUIRE(encode(frame) == encode(played[seq]));
  }
  CHECK(eve.say(request::Replay{{}, 2}) == "no_match");
}

TEST_CASE("A slow spectator skips to the latest state, and players skip nothing") {
  World world;
  auto [ada, bob] = world.start(endless_tankwar);
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  eve.slow = bob.slow = true;
  world.advance(50s);
  CHECK(bob.all<reply::State>().size() == 6);
  CHECK(eve.state().seq == 0);
  eve.slow = false;
  world.lobby().drained(eve);
  world.settle();
  CHECK(eve.state().seq == 5);
  eve.slow = true;
  ada.say(request::End{});
  CHECK(eve.state().result == Result{{}, "ended"});
}

}  // namespace
}  // namespace parlor::test
