#include "client/bot/chutes/solver.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace parlor::chutes::ai {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
// On a board that is nearly or wholly unwinnable the values never settle. They stop after about
// this many updates for each stock, when they already rank the tiles.
constexpr int max_updates = 2'000'000;
constexpr int max_sweeps = 3000;

}  // namespace

Solver::Solver(const Board& board, int undos, int rerolls, int depth)
    : board_(board),
      most_{undos, rerolls},
      depth_(depth),
      least_total_(dice_totals(board.dice).min),
      rolls_(dice_totals(board.dice).max - least_total_ + 1) {
  const int faces = dice_faces(board.dice);
  const int second_faces = dice_count(board.dice) == 2 ? faces : 1;
  for (int first = 0; first < faces; ++first) {
    for (int second = 0; second < second_faces; ++second) {
      odds_[first + second] += 1.0 / (faces * second_faces);
    }
  }
  chart_trails();
  // Spending leads only to smaller stocks, and moving only to longer trails, so those come first.
  for (int undo = 0; undo <= undos; ++undo) {
    for (int reroll = 0; reroll <= rerolls; ++reroll) {
      for (int moves = longest_trail(undo); moves >= 0; --moves) solve({undo, reroll}, moves);
    }
  }
}

void Solver::chart_trails() {
  tiles_[0].resize(last_tile + 1);
  std::iota(tiles_[0].begin(), tiles_[0].end(), 0);
  for (const int tile : tiles_[0]) {
    for (int roll = 0; roll < rolls_; ++roll) {
      const int landing = board_.landing(tile, least_total_ + roll);
      const bool stays = landing == tile || tile == last_tile;
      tiles_[1].push_back(stays ? tile : board_.after_jump(landing));
    }
  }
  shortened_[1] = tiles_[1];
  for (int moves = 2; moves <= longest_trail(most_.undos); ++moves) {
    for (std::size_t number = 0; number < tiles_[moves - 1].size(); ++number) {
      for (int roll = 0; roll < rolls_; ++roll) {
        tiles_[moves].push_back(tile_after(tiles_[moves - 1][number], roll));
        shortened_[moves].push_back(shortened_[moves - 1][number] * rolls_ + roll);
      }
    }
  }
}

void Solver::solve(UndosAndRerolls stock, int moves) {
  const int trails = static_cast<int>(tiles_[moves].size());
  // One re-roll fewer is a close first guess.
  turns(stock, moves) = stock.rerolls > 0 ? turns({stock.undos, stock.rerolls - 1}, moves)
                                          : std::vector<double>(trails);
  // The large tables would take twice as long for digits that change no decision.
  const double tolerance = depth_ < max_undos ? 1e-4 : moves < max_undos ? 1e-12 : 1e-7;
  for (int sweep = 0; sweep < std::min(max_sweeps, max_updates / trails); ++sweep) {
    if (improve(stock, moves) < tolerance) return;
  }
}

// One sweep from the top of the board down, so that most moves lead to a value that is already
// new. Returns the largest change.
double Solver::improve(UndosAndRerolls stock, int moves) {
  std::vector<double>& values = turns(stock, moves);
  double change = 0;
  // Trails that differ only in their last roll are the same once it is undone.
  const int siblings = moves == 0 ? 1 : rolls_;
  for (int first = static_cast<int>(values.size()) - siblings; first >= 0; first -= siblings) {
    const ByRoll undoing = turns_after_undoing(stock, {moves, first});
    for (int number = first; number < first + siblings; ++number) {
      if (tiles_[moves][number] == last_tile) continue;
      const ByRoll moving = turns_after_moving(stock, {moves, number});
      const double rerolling = turns_after_rerolling(stock, {moves, number});
      double value = 1;
      for (int roll = 0; roll < rolls_; ++roll) {
        value += odds_[roll] * std::min(std::min(moving[roll], undoing[roll]), rerolling);
      }
      change = std::max(change, std::abs(value - values[number]));
      values[number] = value;
    }
  }
  return change;
}

// These three give the turns still needed after this one.
Solver::ByRoll Solver::turns_after_moving(UndosAndRerolls stock, Trail trail) const {
  ByRoll after{};
  const int tile = tiles_[trail.moves][trail.number];
  if (stock.undos == 0 || (tile == off_board && trail.moves == 0)) {
    for (int roll = 0; roll < rolls_; ++roll) after[roll] = turns(stock, 0)[tile_after(tile, roll)];
    return after;
  }
  if (trail.moves == longest_trail(stock.undos)) {
    trail = {trail.moves - 1, shortened_[trail.moves][trail.number]};
  }
  std::copy_n(&turns(stock, trail.moves + 1)[trail.number * rolls_], rolls_, after.begin());
  return after;
}

// Re-rolling after an undo is left out: re-rolling first keeps more choices.
Solver::ByRoll Solver::turns_after_undoing(UndosAndRerolls stock, Trail trail) const {
  ByRoll best{};
  best.fill(never);
  while (trail.moves > 0) {
    trail = {trail.moves - 1, trail.number / rolls_};
    --stock.undos;
    const ByRoll after = turns_after_moving(stock, trail);
    for (int roll = 0; roll < rolls_; ++roll) best[roll] = std::min(best[roll], after[roll]);
  }
  return best;
}

double Solver::turns_after_rerolling(UndosAndRerolls stock, Trail trail) const {
  if (stock.rerolls == 0) return never;
  return turns({stock.undos, stock.rerolls - 1}, trail.moves)[trail.number] - 1;
}

// An edited save may list moves that do not join up. The trail stops short of those.
Solver::Trail Solver::trail_of(const Pawn& pawn, int most_moves) const {
  int start = pawn.tile;
  int moves = 0;
  int digits = 0;
  int place = 1;
  for (auto walk = pawn.moves.rbegin(); walk != pawn.moves.rend() && moves < most_moves; ++walk) {
    const int roll = walk->to - walk->from - least_total_;
    if (roll < 0 || roll >= rolls_ || tile_after(walk->from, roll) != start) break;
    start = walk->from;
    digits += roll * place;
    place *= rolls_;
    ++moves;
  }
  return {moves, start * place + digits};
}

double Solver::expected_turns(const Pawn& pawn) const {
  const Trail trail = trail_of(pawn, longest_trail(pawn.undos));
  return turns({pawn.undos, pawn.rerolls}, trail.moves)[trail.number];
}

double Solver::turns_after(const Pawn& pawn, int total, Verb verb) const {
  const int roll = total - least_total_;
  const UndosAndRerolls stock{pawn.undos, pawn.rerolls};
  if (verb == Verb::undo) return turns_after_undoing(stock, trail_of(pawn, pawn.undos))[roll];
  const Trail trail = trail_of(pawn, longest_trail(pawn.undos));
  return verb == Verb::roll ? turns_after_rerolling(stock, trail)
                            : turns_after_moving(stock, trail)[roll];
}

Verb Solver::best_verb(const Pawn& pawn, int total) const {
  if (total < least_total_ || total >= least_total_ + rolls_) return Verb::move;
  const double moving = turns_after(pawn, total, Verb::move);
  const double undoing = turns_after(pawn, total, Verb::undo);
  const double rerolling = turns_after(pawn, total, Verb::roll);
  // Spend nothing for a gain that is only rounding.
  if (moving <= std::min(undoing, rerolling) + 1e-9) return Verb::move;
  return undoing < rerolling ? Verb::undo : Verb::roll;
}

}  // namespace parlor::chutes::ai
