// Tank War: two to eight tanks move at once on a map that shrinks.
#pragma once

#include <array>

#include "games/game.hpp"

namespace parlor::tankwar {

inline constexpr int map_size = 20;
inline constexpr Range starting_map{0, map_size - 1};
inline constexpr Range life_range{1, 1'000'000};
inline constexpr int fire_every = 3;
inline constexpr Range shrink_every_range{4, 32};
inline constexpr int usual_shrink_every = 16;
inline constexpr int blitz_shrink_every = 6;
inline constexpr int muzzle_distance = 2;
inline constexpr int bullet_speed = 2;
inline constexpr int bullet_damage = 2;

enum class Direction : std::uint8_t { left, up, right, down };  // Clockwise.
enum class Action : std::uint8_t { forward, left, right };
inline constexpr std::array all_actions{Action::forward, Action::left, Action::right};

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

// A cell and a heading.
struct Pose {
  int x = 0;
  int y = 0;
  Direction dir = Direction::right;

  constexpr Cell cell() const { return {x, y}; }
  constexpr Cell ahead(int cells) const {
    static constexpr std::array<Cell, 4> steps{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
    const Cell step = steps[static_cast<std::size_t>(dir)];
    return {x + step.x * cells, y + step.y * cells};
  }
  constexpr Pose advanced(int cells) const { return {ahead(cells).x, ahead(cells).y, dir}; }
  constexpr Pose after(Action action) const {
    static constexpr std::array quarter_turns{0, 3, 1};
    const int turned = static_cast<int>(dir) + quarter_turns[static_cast<std::size_t>(action)];
    return Pose{x, y, static_cast<Direction>(turned % 4)}.advanced(1);
  }
  bool operator==(const Pose&) const = default;
};

struct Tank {
  Pose pose;
  int life = 0;              // A last hit can take it below 0.
  std::optional<int> out{};  // The turn on which it was destroyed, and left the map.
  std::optional<Seat> by{};  // Whose bullet or tank did that, if anybody's.

  bool operator==(const Tank&) const = default;
};

struct Bullet {
  Pose pose;
  Seat owner = 0;

  bool operator==(const Bullet&) const = default;
};

inline constexpr std::array<Pose, max_seats> default_starts{{{0, 0, Direction::right},
                                                             {19, 19, Direction::left},
                                                             {19, 0, Direction::down},
                                                             {0, 19, Direction::up},
                                                             {9, 0, Direction::down},
                                                             {10, 19, Direction::up},
                                                             {19, 9, Direction::left},
                                                             {0, 10, Direction::right}}};

struct Options {
  int life = 5;
  int shrink_every = usual_shrink_every;
  std::optional<std::vector<Pose>> tanks{};  // A start for each seat.
};

struct View {
  int turn = 0;
  Range bounds = starting_map;  // For x and y alike. Past the last ring, min exceeds max.
  std::vector<Tank> tanks;
  std::vector<Bullet> bullets;
  int shrink_every = usual_shrink_every;

  bool operator==(const View&) const = default;
};

using Actions = std::array<Action, max_seats>;  // By seat.

struct State {
  View view;
  std::optional<Result> result{};
  // These are secret until every tank has a move.
  Actions actions{};
  Seats chosen{};
  Seats quitting{};

  bool operator==(const State&) const = default;
};

struct Move {
  Action action = Action::forward;
};

struct Moved {
  Seat seat = 0;
  Action action = Action::forward;
  std::optional<int> together{};  // How many move at this instant, in a game of three or more.
};
struct Crashed {
  Cell cell;
};
struct Fired {
  Seat seat = 0;
  Pose bullet;  // Where it appeared, before it flew.
};
struct Hit {
  Seat seat = 0;
  Seat by = 0;
  Pose bullet;  // Where it struck.
};
struct Shrank {
  Range bounds;
};
struct Outside {
  Seat seat = 0;
};
// With three or more. A duel's result says it.
struct Destroyed {
  enum class Cause : std::uint8_t { shot, crash, outside, quit };
  Seat seat = 0;
  Cause cause = Cause::shot;
  std::optional<Seat> by{};
};
using Event = std::variant<Timeout, Quit, Moved, Crashed, Fired, Hit, Shrank, Outside, Destroyed>;
using Events = std::vector<Event>;

// Turns count from 1, so the coming one is `view.turn + 1`.
constexpr bool fires_on(int turn) { return turn % fire_every == 1; }
constexpr bool shrinks_on(int turn, int shrink_every) {
  return turn % shrink_every == 0 && turn <= shrink_every * map_size / 2;
}
constexpr bool inside(Range bounds, Cell cell) {
  return bounds.contains(cell.x) && bounds.contains(cell.y);
}

// Those that are still on the map.
Seats in_play(const View& view);

// Whether a tank that steered for the bullet could still meet it.
bool can_reach(const Pose& bullet, const Tank& tank);

// Plays one turn and returns the result if that ended the game. A search passes no `events`.
std::optional<Result> resolve(View& view, const Actions& actions, Events* events = nullptr);

struct TankWar {
  static constexpr std::string_view name = "tankwar";
  static constexpr std::string_view title = "Tank War";
  static constexpr int version = 2;
  static constexpr Range players{2, 8};

  using Options = tankwar::Options;
  using View = tankwar::View;
  using State = tankwar::State;
  using Move = tankwar::Move;
  using Event = tankwar::Event;

  static View set_up(const Options& options, int seats, Random& random);
  static bool made_up(const Options& options);
  static int seats(const View& view);
  static Seats out(const View& view);
  static Seats waiting(const State& state);
  static std::optional<Refusal> check(const State& state, Seat seat, const Command<Move>& command);
  static void play(State& state, Seat seat, const Command<Move>& command, Random& random,
                   std::vector<Event>& events);
  static void time_out(State& state, std::vector<Event>& events);
  static int merit(const View& view, Seat seat);
  static Millis duration(const Event& event);
};

}  // namespace parlor::tankwar

namespace parlor {
using tankwar::TankWar;
}
