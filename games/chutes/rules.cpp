#include "games/chutes/rules.hpp"

#include <cstdlib>
#include <numeric>

#include "games/seating.hpp"

namespace parlor::chutes {
namespace {

void end_turn(View& view) {
  view.roll.reset();
  view.current = next_after(view.current, still_playing(view.pawns));
  ++view.turn;
}

void roll_dice(View& view, Random& random, Events& events) {
  const bool again = view.roll.has_value();
  if (again) --view.pawns[view.current].rerolls;
  Roll roll(dice_count(view.board.dice));
  for (int& die : roll) die = random.between(1, dice_faces(view.board.dice));
  events.emplace_back(Rolled{view.current, roll, again});
  view.roll = std::move(roll);
}

void walk_pawn(View& view, Walk walk, Events& events) {
  Pawn& pawn = view.pawns[view.current];
  pawn.tile = view.board.after_jump(walk.to);
  events.emplace_back(Walked{view.current, walk.from, walk.to});
  if (pawn.tile != walk.to) events.emplace_back(Jumped{view.current, walk.to, pawn.tile});

  if (walk.from != off_board) pawn.moves.push_back(walk);
  if (std::ssize(pawn.moves) > pawn.undos) pawn.moves.erase(pawn.moves.begin());
}

void accept_roll(State& state, Events& events) {
  View& view = state.view;
  const Pawn& pawn = view.pawns[view.current];
  const Walk walk{pawn.tile, view.board.landing(pawn.tile, total_of(view.roll.value()))};
  if (walk.to == walk.from) {
    events.emplace_back(Passed{view.current});
  } else {
    walk_pawn(view, walk, events);
  }
  if (pawn.tile == last_tile) state.result = Result{Seats::only(view.current), "finished"};
  end_turn(view);
}

void undo_move(View& view, Events& events) {
  Pawn& pawn = view.pawns[view.current];
  const Walk walk = pawn.moves.back();
  pawn.moves.pop_back();
  --pawn.undos;
  events.emplace_back(Undid{view.current});
  if (pawn.tile != walk.to) events.emplace_back(Jumped{view.current, pawn.tile, walk.to});
  events.emplace_back(Walked{view.current, walk.to, walk.from});
  pawn.tile = walk.from;
}

void leave_board(State& state, Seat seat, Events& events) {
  View& view = state.view;
  view.pawns[seat].left = true;
  events.emplace_back(Quit{seat});
  if (still_playing(view.pawns).size() < 2) state.result = Result{{}, std::string(too_few_players)};
  if (seat == view.current) end_turn(view);
}

const char* objection(const View& view, Verb verb) {
  const Pawn& pawn = view.pawns[view.current];
  const bool classic = view.board.variant == Variant::classic;
  if (verb == Verb::move && !view.roll) return "Roll before you move.";
  if (verb == Verb::roll && view.roll && pawn.rerolls == 0) {
    return classic ? "The classic game has no re-rolls. Move." : "You have no re-rolls left. Move.";
  }
  if (verb == Verb::undo && pawn.undos == 0) {
    return classic ? "The classic game has no undos." : "You have no undos left.";
  }
  if (verb == Verb::undo && pawn.moves.empty()) return "You have no move to take back.";
  return nullptr;
}

}  // namespace

int total_of(const Roll& roll) { return std::accumulate(roll.begin(), roll.end(), 0); }

bool View::roll_is_useless() const {
  const int tile = pawns[current].tile;
  return roll && board.landing(tile, total_of(*roll)) == tile;
}

View Chutes::set_up(const Options& options, int seats, Random& random) {
  const bool classic = options.variant == Variant::classic;
  Board board = classic ? classic_board() : random_board(random);
  board.dice = options.dice.value_or(board.dice);
  board.entry = options.entry;
  if (options.jumps) board.jumps = *options.jumps;
  if (const auto flaw = find_flaw(board)) {
    throw Refusal(code::bad_options, "That game cannot be set up: " + flaw->reason + ".");
  }
  const Pawn pawn = classic ? Pawn{.undos = 0, .rerolls = 0} : Pawn{};
  return {.board = std::move(board), .pawns = std::vector(seats, pawn), .roll = {}};
}

bool Chutes::made_up(const Options& options) { return options.jumps.has_value(); }

int Chutes::seats(const View& view) { return static_cast<int>(view.pawns.size()); }

Seats Chutes::waiting(const State& state) {
  return state.result ? Seats() : Seats::only(state.view.current);
}

std::optional<Refusal> Chutes::check(const State& state, Seat /*seat*/,
                                     const Command<Move>& command) {
  const char* reason = objection(state.view, command.verb);
  if (reason == nullptr) return std::nullopt;
  return Refusal(code::illegal, reason);
}

void Chutes::play(State& state, Seat seat, const Command<Move>& command, Random& random,
                  std::vector<Event>& events) {
  switch (command.verb) {
    case Verb::roll:
      return roll_dice(state.view, random, events);
    case Verb::move:
      return accept_roll(state, events);
    case Verb::undo:
      return undo_move(state.view, events);
    case Verb::quit:
      return leave_board(state, seat, events);
  }
}

bool Chutes::must_pass(const State& state) {
  const View& view = state.view;
  return view.roll_is_useless() && objection(view, Verb::roll) != nullptr &&
         objection(view, Verb::undo) != nullptr;
}

void Chutes::time_out(State& state, std::vector<Event>& events) {
  events.emplace_back(Timeout{state.view.current});
  end_turn(state.view);
}

int Chutes::merit(const View& view, Seat seat) { return view.pawns[seat].tile; }

Millis Chutes::duration(const Event& event) {
  return Millis(
      std::visit(Overloaded{[](const Walked& walk) { return 110 * std::abs(walk.to - walk.from); },
                            [](const Jumped&) { return 900; }, [](const Passed&) { return 300; },
                            [](const auto&) { return 0; }},
                 event));
}

}  // namespace parlor::chutes
