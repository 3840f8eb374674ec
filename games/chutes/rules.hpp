// Chutes & Ladders, with undos and re-rolls.
#pragma once

#include "games/chutes/board.hpp"

namespace parlor::chutes {

inline constexpr int max_undos = 3;
inline constexpr int max_rerolls = 5;

struct Options {
  Variant variant = Variant::standard;
  std::optional<Dice> dice{};
  std::optional<std::vector<Jump>> jumps{};
  Entry entry = Entry::six;
};

// The walking part of a move. A jump from `to` may have followed.
struct Walk {
  int from = 0;
  int to = 0;

  bool operator==(const Walk&) const = default;
};

struct Pawn {
  int tile = off_board;
  int undos = max_undos;
  int rerolls = max_rerolls;
  std::vector<Walk> moves{};  // Those that can still be undone, oldest first.
  bool left = false;

  bool operator==(const Pawn&) const = default;
};

using Roll = std::vector<int>;
int total_of(const Roll& roll);

struct View {
  int turn = 0;
  Seat current = 0;
  Board board;
  std::vector<Pawn> pawns;
  std::optional<Roll> roll;

  // The current player has rolled, and the roll cannot move their pawn.
  bool roll_is_useless() const;
  bool operator==(const View&) const = default;
};

struct State {
  View view;
  std::optional<Result> result{};

  bool operator==(const State&) const = default;
};

struct Move {};

struct Rolled {
  Seat seat = 0;
  Roll dice;
  bool again = false;
};
// The roll was of no use: no 6 to enter with, or past 100 in the classic variant.
struct Passed {
  Seat seat = 0;
};
// Followed by the Jumped and Walked that retrace the move.
struct Undid {
  Seat seat = 0;
};
struct Walked {
  Seat seat = 0;
  int from = 0;
  int to = 0;
};
struct Jumped {
  Seat seat = 0;
  int from = 0;
  int to = 0;
};
using Event = std::variant<Timeout, Quit, Rolled, Passed, Undid, Walked, Jumped>;
using Events = std::vector<Event>;

struct Chutes {
  static constexpr std::string_view name = "chutes";
  static constexpr std::string_view title = "Chutes & Ladders";
  static constexpr int version = 1;
  static constexpr Range players{2, 4};

  using Options = chutes::Options;
  using View = chutes::View;
  using State = chutes::State;
  using Move = chutes::Move;
  using Event = chutes::Event;

  static View set_up(const Options& options, int seats, Random& random);
  static bool made_up(const Options& options);
  static int seats(const View& view);
  static Seats waiting(const State& state);
  static std::optional<Refusal> check(const State& state, Seat seat, const Command<Move>& command);
  static void play(State& state, Seat seat, const Command<Move>& command, Random& random,
                   std::vector<Event>& events);
  static bool must_pass(const State& state);
  static void time_out(State& state, std::vector<Event>& events);
  static int merit(const View& view, Seat seat);
  static Millis duration(const Event& event);
};

}  // namespace parlor::chutes

namespace parlor {
using chutes::Chutes;
}
