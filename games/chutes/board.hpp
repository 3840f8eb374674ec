// The board of Chutes & Ladders: its jumps, how a pawn crosses it, and what makes one valid.
#pragma once

#include "games/game.hpp"

namespace parlor::chutes {

inline constexpr int off_board = 0;
inline constexpr int last_tile = 100;
inline constexpr int entering_total = 6;

enum class Variant : std::uint8_t { standard, classic };
enum class Dice : std::uint8_t { two_d6, one_d12, one_d6 };
// Which totals put a pawn on tile 1, in the standard variant. `any` is the quick start.
enum class Entry : std::uint8_t { six, any };

constexpr int dice_count(Dice dice) { return dice == Dice::two_d6 ? 2 : 1; }
constexpr int dice_faces(Dice dice) { return dice == Dice::one_d12 ? 12 : 6; }
constexpr Range dice_totals(Dice dice) {
  return {dice_count(dice), dice_count(dice) * dice_faces(dice)};
}

// Tiles wind from the bottom left, which is row 0 and column 0.
constexpr int row_of(int tile) { return (tile - 1) / 10; }
constexpr int column_of(int tile) {
  return row_of(tile) % 2 == 0 ? (tile - 1) % 10 : 9 - (tile - 1) % 10;
}

struct Jump {
  int from = 0;
  int to = 0;

  constexpr bool is_ladder() const { return to > from; }
  bool operator==(const Jump&) const = default;
};

struct Board {
  Variant variant = Variant::standard;
  Dice dice = Dice::two_d6;
  std::vector<Jump> jumps;
  Entry entry = Entry::six;

  // Where a pawn on `tile` stops walking, before any jump. It stays put if it cannot use `total`.
  int landing(int tile, int total) const;
  // Where a pawn that landed on `tile` ends up.
  int after_jump(int tile) const;

  bool operator==(const Board&) const = default;
};

struct Flaw {
  std::optional<std::size_t> jump;  // The index of the jump at fault, if one is.
  std::string reason;
};

// What is wrong with a board on which pawns stand at `start`, if anything.
std::optional<Flaw> find_flaw(const Board& board, int start = off_board);

Board classic_board();
Board random_board(Random& random);

}  // namespace parlor::chutes
