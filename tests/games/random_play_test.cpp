// What every game in the catalog must do, whatever its rules.
#include "protocol/codec.hpp"
#include "protocol/json/writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_moves.hpp"

namespace parlor::test {
namespace {

template <Game G>
struct Playthrough {
  explicit Playthrough(std::uint64_t seed) : dice(seed), chooser(~seed) {
    players = G::players.min + static_cast<int>(seed % (G::players.max - G::players.min + 1));
    state = {G::set_up({}, players, dice)};
    for (Seat seat = 0; seat < players; ++seat) seated.push_back(seat);
  }

  // A timeout, or any command from any seat, legal or not.
  void step() {
    events.clear();
    if (chooser.between(0, 30) == 0) return G::time_out(state, events);
    const Seat seat = seated[chooser.between(0, static_cast<int>(seated.size()) - 1)];
    const bool quits = chooser.between(0, 400) == 0;
    const Command<typename G::Move> command{
        quits ? Verb::quit : static_cast<Verb>(chooser.between(0, 2)), random_move<G>(chooser)};
    const auto before = state;
    if (refusal<G>(state, seat, command)) {
      REQUIRE(state == before);
      return;
    }
    REQUIRE((quits || G::waiting(state).contains(seat)));
    G::play(state, seat, command, dice, events);
    if (quits) std::erase(seated, seat);
    if (events.empty()) REQUIRE(state.view == before.view);
  }

  Random dice;
  Random chooser;
  int players = 0;
  std::vector<Seat> seated;
  typename G::State state;
  std::vector<typename G::Event> events;
};

template <Game G>
void check_travels(const Playthrough<G>& game) {
  reply::State sent;
  sent.scene = Scene<G>{game.state.view, game.events};
  if (game.state.result) sent.result = PlacedResult{*game.state.result};
  json::Document document;
  const auto got =
      std::get<reply::State>(decode_server_message(document.parse(encode(sent))).value());
  REQUIRE(std::get<Scene<G>>(got.scene).view == game.state.view);
  REQUIRE(encode(got) == encode(sent));
}

template <Game G>
void play_at_random(std::uint64_t seed) {
  Playthrough<G> game(seed);
  Playthrough<G> twin(seed);
  for (int steps = 0; !game.state.result; ++steps) {
    REQUIRE(steps < 100'000);
    REQUIRE_FALSE(G::waiting(game.state).empty());
    const int turn = game.state.view.turn;
    game.step();
    twin.step();
    REQUIRE(game.state == twin.state);
    REQUIRE(Range{turn, turn + 1}.contains(game.state.view.turn));
    if (!game.events.empty()) check_travels(game);
  }
  REQUIRE(G::waiting(game.state).empty());
  REQUIRE(refusal<G>(game.state, 0, {Verb::quit}));
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (game.state.result->winners.contains(seat))
      REQUIRE(std::ranges::count(game.seated, seat) == 1);
  }
}

TEST_CASE("Random play at every size ends, repeats from its record, and survives JSON") {
  for (const auto& game : all_games) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      CAPTURE(name_of(game), seed);
      std::visit([&]<Game G>(G) { play_at_random<G>(seed); }, game);
    }
  }
}

TEST_CASE("Draws are the ChaCha20 stream, so stored matches roll the same everywhere") {
  // RFC 8439, appendix A.1, test vector 1: the zero key and nonce.
  CHECK(Random(Random::Key{}).bits() == 0x76b8e0ada0f13d90);
  CHECK(Random(Random::Key{}, 1).bits() != Random(Random::Key{}).bits());
}

}  // namespace
}  // namespace parlor::test
