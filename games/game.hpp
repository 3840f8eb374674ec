// The small vocabulary that every game shares, and what the rest of Parlor asks of a game.
#pragma once

#include <bit>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "games/random.hpp"
#include "games/refusal.hpp"

namespace parlor {

using Millis = std::chrono::milliseconds;

using Seat = int;
inline constexpr int max_seats = 8;

struct Range {
  int min = 0;
  int max = 0;

  constexpr bool contains(int value) const { return min <= value && value <= max; }
  bool operator==(const Range&) const = default;
};

class Seats {
 public:
  constexpr Seats() = default;
  static constexpr Seats only(Seat seat) {
    Seats seats;
    seats.add(seat);
    return seats;
  }

  constexpr void add(Seat seat) { bits_ |= 1U << seat; }
  constexpr bool contains(Seat seat) const { return (bits_ >> seat & 1U) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr Seat first() const { return std::countr_zero(bits_); }
  constexpr Seats without(Seats others) const { return from_bits(bits_ & ~others.bits_); }

  // Goes through them from the lowest.
  struct Iterator {
    unsigned bits = 0;
    constexpr Seat operator*() const { return std::countr_zero(bits); }
    constexpr void operator++() { bits &= bits - 1; }
    bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {}; }

  // A bit a seat, as the journal stores them.
  constexpr unsigned bits() const { return bits_; }
  static constexpr Seats from_bits(unsigned bits) {
    Seats seats;
    seats.bits_ = bits;
    return seats;
  }
  bool operator==(const Seats&) const = default;

 private:
  unsigned bits_ = 0;
};

// The reason of a game that cannot go on, because of those who quit.
inline constexpr std::string_view too_few_players = "too_few_players";

struct Result {
  Seats winners;  // None: a draw, or no win.
  std::string reason;

  bool operator==(const Result&) const = default;
};

// What the rules do not know: in which order players left, and who stopped a game early.
struct PlacedResult : Result {
  std::vector<int> places{};  // By seat. 1 is best, and equals share a place: 1, 2, 2, 4.
  Seats counts_for{};         // Those for whom it is a game played.

  bool operator==(const PlacedResult&) const = default;
};

enum class Verb : std::uint8_t { move, roll, undo, quit };

template <class Move>
struct Command {
  Verb verb = Verb::move;
  Move move{};  // Read only when the verb is `move`.
};

// The two events that every game has.
struct Timeout {
  Seat seat = 0;
};
struct Quit {
  Seat seat = 0;
};

// Builds one visitor for std::visit from several lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

// A game is a struct of types and pure functions.
//
//   View   all that players may know. `turn` counts finished turns; each one restarts the clock.
//   State  a `view`, a `result` and any secrets. State{view} is the game starting from that view.
//   Event  a variant of what can happen. A command that adds no event stays secret.
//
// It may also have `must_pass(state)`, true when all that the waiting seat can do is an empty move,
// and `out(view)`, the seats that have lost while the game goes on.
template <class G>
concept Game =
    requires(typename G::State state, typename G::Options options, Random random,
             Command<typename G::Move> command, std::vector<typename G::Event> events, Seat seat) {
      { G::name } -> std::convertible_to<std::string_view>;
      { G::title } -> std::convertible_to<std::string_view>;
      // Goes up when a stored match may hold what earlier rules cannot play.
      { G::version } -> std::convertible_to<int>;
      // How many can play. The least is the default.
      { G::players } -> std::convertible_to<Range>;
      // Throws a Refusal if the options break the rules.
      { G::set_up(options, G::players.min, random) } -> std::same_as<typename G::View>;
      // Whether the host made up the board or the start, which leaves the table unranked.
      { G::made_up(options) } -> std::same_as<bool>;
      { G::seats(state.view) } -> std::same_as<int>;
      { G::waiting(state) } -> std::same_as<Seats>;
      // Why a waiting seat may not do this, if it may not. Anyone may quit.
      { G::check(state, seat, command) } -> std::same_as<std::optional<Refusal>>;
      G::play(state, seat, command, random, events);
      G::time_out(state, events);
      // Places those who neither won nor quit: more is better.
      { G::merit(state.view, seat) } -> std::same_as<int>;
      { G::duration(events.front()) } -> std::same_as<Millis>;
      { state.view.turn } -> std::convertible_to<int>;
      { state.result } -> std::convertible_to<std::optional<Result>>;
    };

// Why `seat` may not give this command now, if it may not.
template <Game G>
std::optional<Refusal> refusal(const typename G::State& state, Seat seat,
                               const Command<typename G::Move>& command) {
  if (state.result) return Refusal(code::not_playing, "The game is over.");
  if (command.verb == Verb::quit) return std::nullopt;
  if (!G::waiting(state).contains(seat)) {
    return Refusal(code::not_your_turn, "It is not your turn. Wait for the next state.");
  }
  return G::check(state, seat, command);
}

// How long the events take to show at pace 1.
template <Game G>
Millis animation(const std::vector<typename G::Event>& events) {
  Millis total{0};
  for (const auto& event : events) total += G::duration(event);
  return total;
}

}  // namespace parlor
