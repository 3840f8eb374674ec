#include <map>
#include <set>

#include "games/chutes/rules.hpp"
#include "tests/support/catch.hpp"

namespace parlor::chutes {
namespace {

// A game whose dice the test chooses. There is a ladder from 5 to 25 and a chute from 30 to 12.
struct Rigged {
  explicit Rigged(int tile = 1, int players = 2,
                  const Options& options = {.jumps = {{{5, 25}, {30, 12}}}})
      : state{Chutes::set_up(options, players, random)} {
    state.view.pawns[0].tile = tile;
  }

  bool allows(Verb verb, Seat seat = 0) const { return !refusal<Chutes>(state, seat, {verb}); }
  void act(Verb verb, Seat seat = 0) {
    REQUIRE(allows(verb, seat));
    events.clear();
    Chutes::play(state, seat, {verb}, random, events);
  }
  void move(int total) {
    state.view.roll = Roll{total};
    act(Verb::move);
  }
  // Moves, and lets the others miss their turns.
  void take_turn(int total) {
    move(total);
    Events ignored;
    while (state.view.current != 0) Chutes::time_out(state, ignored);
  }
  Pawn& pawn() { return state.view.pawns[0]; }

  std::string route() const {
    std::string text;
    for (const Event& event : events) {
      if (const auto* walk = std::get_if<Walked>(&event))
        text += " walk " + std::to_string(walk->to);
      if (const auto* jump = std::get_if<Jumped>(&event))
        text += " jump " + std::to_string(jump->to);
    }
    return text;
  }

  Random random{7};
  State state;
  Events events;
};

TEST_CASE("A move walks, takes any jump, and ends the turn") {
  const auto [from, total, to, route] = GENERATE(table<int, int, int, std::string>({
      {0, 6, 1, " walk 1"},
      {0, 5, 0, ""},
      {0, 12, 0, ""},
      {1, 3, 4, " walk 4"},
      {1, 4, 25, " walk 5 jump 25"},
      {1, 5, 6, " walk 6"},
      {25, 5, 12, " walk 30 jump 12"},
      {20, 5, 25, " walk 25"},
      {10, 2, 12, " walk 12"},
      {98, 2, 100, " walk 100"},
      {99, 12, 100, " walk 100"},
  }));
  CAPTURE(from, total);
  Rigged game(from);
  game.state.view.pawns[1].tile = 4;  // Pawns may share a tile.
  game.move(total);
  CHECK(game.pawn().tile == to);
  CHECK(game.route() == route);
  CHECK(game.state.view.pawns[1].tile == 4);
  CHECK(game.state.view.current == 1);
  CHECK_FALSE(game.state.view.roll);
  CHECK(game.state.result ==
        (to == 100 ? std::optional(Result{Seats::only(0), "finished"}) : std::nullopt));
}

TEST_CASE("The classic game needs no 6, must land on 100, and has no second chances") {
  const auto [from, total, to] = GENERATE(table<int, int, int>(
      {{0, 2, 2}, {0, 1, 38}, {97, 4, 97}, {97, 3, 100}, {79, 1, 100}, {45, 2, 26}}));
  Rigged game(from, 2, {.variant = Variant::classic});
  CHECK(game.state.view.board.jumps.size() == 19);
  game.act(Verb::roll);
  CHECK(game.state.view.roll->size() == 1);
  CHECK_FALSE(game.allows(Verb::roll));
  game.move(total);
  CHECK(game.pawn().tile == to);
  CHECK(game.state.result.has_value() == (to == 100));
  game.state.view.current = 0;
  CHECK_FALSE(game.allows(Verb::undo));
}

TEST_CASE("Only the current player acts, and rolls before moving") {
  const Rigged game;
  CHECK(game.allows(Verb::roll));
  CHECK_FALSE(game.allows(Verb::move));
  CHECK_FALSE(game.allows(Verb::roll, 1));
  CHECK(game.allows(Verb::quit, 1));
}

TEST_CASE("There are five re-rolls, usable in one turn and before entering") {
  Rigged game(off_board);
  game.act(Verb::roll);
  for (int left = 5; left > 0; --left) {
    CHECK(game.pawn().rerolls == left);
    game.act(Verb::roll);
  }
  CHECK_FALSE(game.allows(Verb::roll));
  game.take_turn(5);
  CHECK(game.allows(Verb::roll));
}

TEST_CASE("An undo retraces the latest move that stands") {
  Rigged game(off_board);
  game.take_turn(6);
  CHECK_FALSE(game.allows(Verb::undo));
  game.take_turn(4);

  SECTION("down a ladder to tile 1, and no further") {
    game.act(Verb::undo);
    CHECK(game.route() == " jump 5 walk 1");
    CHECK(game.pawn() == Pawn{.tile = 1, .undos = 2});
    CHECK_FALSE(game.allows(Verb::undo));
  }
  SECTION("up a chute, keeping the turn and the roll") {
    game.take_turn(5);
    game.act(Verb::roll);
    const View before = game.state.view;
    game.act(Verb::undo);
    CHECK(game.route() == " jump 30 walk 25");
    CHECK(game.state.view.roll == before.roll);
    CHECK(game.state.view.turn == before.turn);
    CHECK(game.state.view.pawns[1] == before.pawns[1]);
  }
  SECTION("three in a turn, and then no more") {
    for (const int total : {2, 4, 7}) game.take_turn(total);
    for (const int tile : {31, 27, 25}) {
      game.act(Verb::undo);
      CHECK(game.pawn().tile == tile);
    }
    CHECK_FALSE(game.allows(Verb::undo));
  }
  SECTION("past a move that was taken back") {
    game.take_turn(2);
    game.act(Verb::undo);
    game.take_turn(3);
    game.act(Verb::undo);
    game.act(Verb::undo);
    CHECK(game.pawn().tile == 1);
  }
}

TEST_CASE("A timeout skips the turn, loses the roll and refunds nothing") {
  Rigged game;
  game.take_turn(2);
  for (const Verb verb : {Verb::roll, Verb::roll, Verb::undo}) game.act(verb);
  game.events.clear();
  Chutes::time_out(game.state, game.events);
  CHECK(std::get<Timeout>(game.events.at(0)).seat == 0);
  CHECK(game.pawn() == Pawn{.tile = 1, .undos = 2, .rerolls = 4});
  CHECK_FALSE(game.state.view.roll);
  CHECK(Chutes::waiting(game.state) == Seats::only(1));
}

TEST_CASE("Those who quit are passed over, until too few remain") {
  Rigged game(1, 4);
  game.act(Verb::roll);
  game.act(Verb::quit, 1);
  CHECK(game.state.view.roll);
  game.act(Verb::quit, 0);
  CHECK(game.state.view.current == 2);
  CHECK_FALSE(game.state.view.roll);
  CHECK_FALSE(game.state.result);
  game.act(Verb::quit, 3);
  CHECK(game.state.result == Result{{}, "too_few_players"});
}

TEST_CASE("A board that breaks the rules is refused with the reason") {
  std::vector<Jump> wall;
  for (int tile = 80; tile < 92; ++tile) wall.push_back({tile, tile - 40});
  const auto [options, reason] = GENERATE_REF(table<Options, std::string>({
      {{.jumps = {{{4, 25}, {40, 25}}}}, "tile 25 is used twice"},
      {{.jumps = {{{4, 4}}}}, "tile 4 is used twice"},
      {{.jumps = {{{1, 25}}}}, "tiles 2 to 99"},
      {{.jumps = {{{80, 100}}}}, "tiles 2 to 99"},
      {{.jumps = wall}, "cannot be won"},
      {{.variant = Variant::classic, .dice = Dice::two_d6}, "1d6"},
      {{.dice = Dice::one_d6}, "1d6"},
  }));
  Random random(1);
  CHECK_THROWS_WITH(Chutes::set_up(options, 2, random), test::has(reason));
}

// Apart from find_flaw: from the top down, every tile has a roll that gains ground.
bool always_has_a_way_up(const Board& board) {
  std::array<bool, last_tile + 13> chute{};
  for (const Jump& jump : board.jumps) chute[jump.from] = !jump.is_ladder();
  for (int tile = 1; tile < last_tile; ++tile) {
    int total = 2;
    while (total <= 12 && chute[tile + total]) ++total;
    if (total > 12) return false;
  }
  return true;
}

TEST_CASE("100,000 generated boards are all valid and winnable") {
  Random random(2);
  int bad = 0;
  for (int count = 0; count < 100'000; ++count) {
    const Board board = random_board(random);
    std::array<int, last_tile + 1> uses{};
    int ladders = 0;
    int shortest = last_tile;
    int longest = 0;
    bool good = always_has_a_way_up(board);
    for (const Jump& jump : board.jumps) {
      good = good && ++uses[jump.from] == 1 && ++uses[jump.to] == 1;
      ladders += int{jump.is_ladder()};
      shortest = std::min(shortest, std::abs(jump.to - jump.from));
      longest = std::max(longest, std::abs(jump.to - jump.from));
    }
    good = good && ladders >= 7 && std::ssize(board.jumps) - ladders >= 6 && uses[1] == 0 &&
           uses[last_tile] == 0 && longest >= shortest + 20;
    if (count % 50 == 0) good = good && !find_flaw(board);
    bad += int{!good};
  }
  CHECK(bad == 0);
}

TEST_CASE("The dice are fair") {
  const Dice dice = GENERATE(Dice::two_d6, Dice::one_d12);
  constexpr int rolls = 72'000;
  Rigged game(1, 2, {.dice = dice});
  std::map<int, int> seen;
  for (int count = 0; count < rolls; ++count) {
    game.state.view.roll.reset();
    game.events.clear();
    Chutes::play(game.state, 0, {Verb::roll}, game.random, game.events);
    ++seen[total_of(*game.state.view.roll)];
  }
  REQUIRE(Range{seen.begin()->first, seen.rbegin()->first} ==
          Range{dice == Dice::two_d6 ? 2 : 1, 12});
  double chi_squared = 0;
  for (const auto& [total, count] : seen) {
    const double expected =
        rolls * (dice == Dice::two_d6 ? (6 - std::abs(total - 7)) / 36.0 : 1 / 12.0);
    chi_squared += (count - expected) * (count - expected) / expected;
  }
  CHECK(chi_squared < 29.59);  // The 0.1% level at ten degrees of freedom.
}

}  // namespace
}  // namespace parlor::chutes
