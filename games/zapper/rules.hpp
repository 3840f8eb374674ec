// Bug Zapper: judge a bug's coordinates by eye and type them.
#pragma once

#include "games/game.hpp"

namespace parlor::zapper {

inline constexpr Range field_x{0, 639};
inline constexpr Range field_y{0, 479};
inline constexpr int bug_size = 64;
inline constexpr Range bug_x{0, 576};
inline constexpr Range bug_y{40, 376};
inline constexpr Range bug_count{5, 20};
inline constexpr int shots_per_bug = 2;

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

// Placed by its top left corner.
struct Bug {
  int x = 0;
  int y = 0;

  constexpr bool hit_by(Point shot) const {
    return x < shot.x && shot.x < x + bug_size && y < shot.y && shot.y < y + bug_size;
  }
  bool operator==(const Bug&) const = default;
};

struct Options {
  int bugs = 10;
};

struct Player {
  int score = 0;
  int shots_left = 0;
  bool left = false;

  bool operator==(const Player&) const = default;
};

struct Mark {
  Point at;
  Seat seat = 0;
  int zapped = 0;

  bool operator==(const Mark&) const = default;
};

struct View {
  int turn = 0;
  Seat current = 0;
  std::vector<Bug> bugs;  // The living.
  std::vector<Player> players;
  std::vector<Mark> marks;  // Oldest first.

  bool operator==(const View&) const = default;
};

struct State {
  View view;
  std::optional<Result> result{};

  bool operator==(const State&) const = default;
};

struct Shot {
  Seat seat = 0;
  Point at;
  std::vector<Bug> zapped;
};
using Event = std::variant<Timeout, Quit, Shot>;
using Events = std::vector<Event>;

struct Zapper {
  static constexpr std::string_view name = "zapper";
  static constexpr std::string_view title = "Bug Zapper";
  static constexpr int version = 1;
  static constexpr Range players{1, 4};

  using Options = zapper::Options;
  using View = zapper::View;
  using State = zapper::State;
  using Move = zapper::Point;
  using Event = zapper::Event;

  static View set_up(const Options& options, int seats, Random& random);
  static bool made_up(const Options& options);
  static int seats(const View& view);
  static Seats waiting(const State& state);
  static std::optional<Refusal> check(const State& state, Seat seat, const Command<Move>& command);
  static void play(State& state, Seat seat, const Command<Move>& command, Random& random,
                   std::vector<Event>& events);
  static void time_out(State& state, std::vector<Event>& events);
  static int merit(const View& view, Seat seat);
  static Millis duration(const Event& event);
};

}  // namespace parlor::zapper

namespace parlor {
using zapper::Zapper;
}
