#include "games/chutes/board.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace parlor::chutes {
namespace {

using Tiles = std::bitset<last_tile + 1>;

// A pawn must be able to win from wherever it can get to, or a game could go on for ever.
bool can_always_be_won(const Board& board, int start) {
  std::array<Tiles, last_tile + 1> reach{};
  const Range totals = dice_totals(board.dice);
  for (int tile = 0; tile <= last_tile; ++tile) {
    reach[tile].set(tile);
    for (int total = totals.min; total <= totals.max && tile < last_tile; ++total) {
      reach[tile].set(board.after_jump(board.landing(tile, total)));
    }
  }
  for (int via = 0; via <= last_tile; ++via) {
    for (auto& tiles : reach) {
      if (tiles[via]) tiles |= reach[via];
    }
  }
  for (int tile = 0; tile <= last_tile; ++tile) {
    if (reach[start][tile] && !reach[tile][last_tile]) return false;
  }
  return true;
}

std::optional<std::string> find_flaw_in(Jump jump, Variant variant, Tiles& used) {
  const Range ends = variant == Variant::classic ? Range{1, last_tile} : Range{2, last_tile - 1};
  if (jump.from == last_tile) return "nothing can start on tile 100";
  for (const int tile : {jump.from, jump.to}) {
    if (!ends.contains(tile)) {
      return "a chute or ladder must have both ends on tiles " + std::to_string(ends.min) + " to " +
             std::to_string(ends.max) + ", not " + std::to_string(tile);
    }
    if (used[tile]) return "tile " + std::to_string(tile) + " is used twice";
    used.set(tile);
  }
  return std::nullopt;
}

// A free pair of tiles `rows` apart, low end first. Near-upright jumps are easier to follow by eye.
Jump random_span(int rows, Tiles& used, Random& random) {
  for (;;) {
    const Jump span{random.between(2, last_tile - 1), random.between(2, last_tile - 1)};
    const bool fits = row_of(span.to) - row_of(span.from) == rows &&
                      std::abs(column_of(span.to) - column_of(span.from)) <= 2;
    if (!fits || span.to - span.from < 5 || used[span.from] || used[span.to]) continue;
    used.set(span.from).set(span.to);
    return span;
  }
}

}  // namespace

int Board::landing(int tile, int total) const {
  if (variant == Variant::classic) return tile + total > last_tile ? tile : tile + total;
  if (tile == off_board) return entry == Entry::any || total == entering_total ? 1 : off_board;
  return std::min(tile + total, last_tile);
}

int Board::after_jump(int tile) const {
  const auto jump = std::ranges::find(jumps, tile, &Jump::from);
  return jump == jumps.end() ? tile : jump->to;
}

std::optional<Flaw> find_flaw(const Board& board, int start) {
  if ((board.variant == Variant::classic) != (board.dice == Dice::one_d6)) {
    return Flaw{{}, "the classic variant is played with 1d6, and the standard with 2d6 or 1d12"};
  }
  if (board.variant == Variant::classic && board.entry == Entry::any) {
    return Flaw{{}, "the classic variant needs no roll to enter, so it has no quick start"};
  }
  Tiles used;
  for (std::size_t index = 0; index < board.jumps.size(); ++index) {
    if (auto reason = find_flaw_in(board.jumps[index], board.variant, used)) {
      return Flaw{index, *reason};
    }
  }
  if (!can_always_be_won(board, start)) {
    return Flaw{{}, "the board cannot be won: its chutes trap a pawn for good"};
  }
  return std::nullopt;
}

Board classic_board() {
  return {Variant::classic,
          Dice::one_d6,
          {{1, 38},
           {4, 14},
           {9, 31},
           {21, 42},
           {28, 84},
           {36, 44},
           {51, 67},
           {71, 91},
           {80, 100},
           {16, 6},
           {47, 26},
           {49, 11},
           {56, 53},
           {62, 19},
           {64, 60},
           {87, 24},
           {93, 73},
           {95, 75},
           {98, 78}}};
}

// Six chutes cannot block eleven or more different totals, so every such board can be won.
Board random_board(Random& random) {
  constexpr std::array ladder_rows{4, 3, 2, 2, 1, 1, 1};
  constexpr std::array chute_rows{5, 3, 2, 2, 1, 1};
  Board board;
  Tiles used;
  for (const int rows : ladder_rows) board.jumps.push_back(random_span(rows, used, random));
  for (const int rows : chute_rows) {
    const Jump span = random_span(rows, used, random);
    board.jumps.push_back({span.to, span.from});
  }
  std::ranges::sort(board.jumps, {}, &Jump::from);
  return board;
}

}  // namespace parlor::chutes
