#include <cmath>

#include "client/bot/chutes/levels.hpp"
#include "client/bot/chutes/shared_solver.hpp"
#include "tests/bot/duel.hpp"
#include "tests/support/catch.hpp"

namespace parlor::chutes {
namespace {

Board reference_board(Dice dice = Dice::two_d6) {
  Board board{.dice = dice, .jumps = {{4, 25}, {13, 46}, {33, 49}, {42, 63}, {50, 69}}};
  board.jumps.insert(board.jumps.end(), {{62, 81}, {74, 92}, {27, 5}, {40, 3}, {43, 18}});
  board.jumps.insert(board.jumps.end(), {{54, 31}, {66, 45}, {76, 58}, {89, 53}, {99, 41}});
  return board;
}

const ai::Solver& reference_solver() {
  static const ai::Solver solver(reference_board(), max_undos, max_rerolls);
  return solver;
}

// Through the real rules. The other pawn's turns all time out.
int turns_to_finish(bot::Strategy<Chutes>& strategy, const Board& board, Random& dice) {
  State state{{.board = board, .pawns = {Pawn{}, Pawn{}}, .roll = {}}};
  for (Events events; !state.result; events.clear()) {
    if (state.view.current == 1) Chutes::time_out(state, events);
    const auto command = strategy.decide(state.view, 0);
    if (auto refused = refusal<Chutes>(state, 0, command)) throw std::move(*refused);
    Chutes::play(state, 0, command, dice, events);
  }
  return (state.view.turn + 1) / 2;
}

}  // namespace

TEST_CASE("The solver gives the published length of the classic game") {
  const double turns = ai::Solver(classic_board(), 0, 0).expected_turns({off_board, 0, 0});
  CHECK(std::abs(turns - 39.2251223082) < 1e-10);
}

TEST_CASE("The solver gives the known values of the reference board") {
  const auto error = [](int undos, int rerolls, double known) {
    return std::abs(reference_solver().expected_turns({off_board, undos, rerolls}) - known);
  };
  CHECK(error(0, 0, 24.542437) < 1e-6);
  CHECK(error(0, max_rerolls, 17.570552) < 1e-6);
  CHECK(error(max_undos, 0, 19.497140) < 1e-6);
  CHECK(error(max_undos, max_rerolls, 15.155975) < 1e-6);
}

TEST_CASE("Games by hard through the real rules last as long as the solver says") {
  const Board board = reference_board(GENERATE(Dice::two_d6, Dice::one_d12));
  const auto strategy = bot::make_strategy(Chutes{}, Level::hard, Random(1));
  constexpr int games = 5000;
  Random dice(2);
  double sum = 0;
  double squares = 0;
  for (int game = 0; game < games; ++game) {
    const int turns = turns_to_finish(*strategy, board, dice);
    sum += turns;
    squares += turns * turns;
  }
  const double mean = sum / games;
  const double standard_error = std::sqrt((squares / games - mean * mean) / games);
  const double solved = ai::Solver(board, max_undos, max_rerolls).expected_turns({});
  CHECK(std::abs(mean - solved) < 3 * standard_error);
}

TEST_CASE("Hard's choices cost next to nothing against the exact solution") {
  // Adds up what each choice loses, which has far less noise than the games' lengths.
  struct Judged : bot::Strategy<Chutes> {
    explicit Judged(const Board& board) : exact(board, max_undos, max_rerolls) {}
    Command<Move> decide(const View& view, Seat seat) override {
      const auto command = hard->decide(view, seat);
      if (!view.roll) return command;
      const auto turns = [&](Verb verb) {
        return exact.turns_after(view.pawns[seat], total_of(*view.roll), verb);
      };
      lost +=
          turns(command.verb) - std::min({turns(Verb::move), turns(Verb::undo), turns(Verb::roll)});
      return command;
    }
    ai::Solver exact;
    bot::StrategyPtr<Chutes> hard = bot::make_strategy(Chutes{}, Level::hard, Random(1));
    double lost = 0;
  };
  const int seed = GENERATE(0, 2, 3);
  Random random(seed);
  const Board board = seed == 0 ? reference_board() : random_board(random);
  Judged judged(board);
  constexpr int games = 2000;
  for (int game = 0; game < games; ++game) turns_to_finish(judged, board, random);
  CHECK(judged.lost / games < 0.02);
}

TEST_CASE("Seats on one board share its solver, which goes with the last of them") {
  auto first = ai::SharedSolver::find(reference_board(), {});
  CHECK(ai::SharedSolver::find(reference_board(), {.undos = 1}) == first);
  CHECK(ai::SharedSolver::find(classic_board(), {}) != first);
  const std::weak_ptr watched = first;
  first.reset();
  CHECK(watched.expired());
}

TEST_CASE("The solver takes back a long chute, re-rolls ahead of one and accepts a win") {
  CHECK(reference_solver().best_verb({.tile = 41, .moves = {{95, 99}}}, 7) == Verb::undo);
  CHECK(reference_solver().best_verb({.tile = 95, .undos = 0}, 4) == Verb::roll);
  CHECK(reference_solver().best_verb({.tile = 95}, 5) == Verb::move);
}

TEST_CASE("The solver ignores moves that do not lead to the pawn") {
  const double plain = reference_solver().expected_turns({.tile = 30});
  CHECK(reference_solver().expected_turns({.tile = 30, .moves = {{95, 99}}}) == plain);
  CHECK(reference_solver().expected_turns({.tile = 30, .moves = {{1, 30}}}) == plain);
}

TEST_CASE("The solver comes to an end on a board that cannot be won") {
  Board board;
  for (int tile = 50; tile < 62; ++tile) board.jumps.push_back({tile, tile - 40});
  REQUIRE(find_flaw(board));
  CHECK(ai::Solver(board, 1, 1).expected_turns({off_board, 1, 1}) > 1000);
}

TEST_CASE("In Chutes normal beats easy") {
  const auto tally = test::duel<Chutes>("normal", "easy", 400);
  CHECK(tally.won > tally.lost + 40);
}

TEST_CASE("Every level finishes the classic game") {
  const auto tally =
      test::duel<Chutes>(GENERATE("easy", "hard"), "normal", 4, {Variant::classic, {}, {}});
  CHECK(tally.endings.at("finished") == 4);
}

}  // namespace parlor::chutes
