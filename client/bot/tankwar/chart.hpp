// Attack, planned to the end of the game: where to be, and when, to draw first blood.
#pragma once

#include <future>

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {

// How a chart expects the other tank to choose: the odds of a move, where a plain one has 1.
struct Temper {
  float rash = 0;           // We could shoot it there, and another move is safer.
  float keen = 1;           // It could shoot us from there.
  float rash_and_keen = 0;  // Both of those.
  float edge = 1;           // A factor for each move from there that would leave the map.

  bool operator==(const Temper&) const = default;
};

struct Hunt {
  int shrink_every = usual_shrink_every;
  // Of a chessboard. Every tank moves one cell a turn, so this holds for the whole game.
  bool same_colour = true;
  Temper temper;

  bool operator==(const Hunt&) const = default;
};

struct Advice {
  PerAction<float> prospects{};  // After each of our moves.
  PerAction<float> odds{};       // Of each of theirs. They add up to 1.
};

// For every turn and every pair of poses, our prospect with best play: from 1 if they are sure to
// be hurt first, to -1 if we are. It is worked out backwards from the last turn.
//
// That is millions of positions, so it models the guns and the ring in place of calling the rules.
// It only advises: what is safe is found through the rules.
class Chart {
 public:
  // One that was asked for lately, or else a new one, which takes a thread a second or so.
  static std::shared_future<Chart> find(const Hunt& hunt);
  // A game's opening has no chart, which gives that thread time.
  static constexpr int first_turn(int shrink_every) { return shrink_every / 2; }

  explicit Chart(const Hunt& hunt);

  // For tank 0 against tank 1. None if either is off the map, or the turn is not charted.
  std::optional<Advice> advise(const View& pair) const;

 private:
  struct Encounter;
  // One turn's prospects. After a turn of firing they count the two new bullets, and else none.
  struct Sheet {
    Range map;
    std::vector<std::int16_t> prospects;

    std::size_t index_of(Pose us, Pose them) const;
  };

  void fill(int turn);
  Advice rate(const Encounter& now) const;
  float prospect_of(const Encounter& now) const;
  float look_up(int turn, const Pose& us, const Pose& them) const;
  int ways_off(const Pose& tank, int turn) const;

  Hunt hunt_;
  std::vector<Sheet> sheets_;  // By the turn just played, up to the last that has a map.
};

inline bool on_same_colour(const Pose& a, const Pose& b) { return distance(a, b) % 2 == 0; }

}  // namespace parlor::tankwar::ai
