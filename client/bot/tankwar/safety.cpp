#include "client/bot/tankwar/safety.hpp"

#include <limits>

namespace parlor::tankwar::ai {
namespace {

constexpr unsigned proof_bits = 14;
// Work is counted in turns played, not in time, so that a seed repeats on any machine.
constexpr int steps_for_a_move = 12'000;

}  // namespace

Action Safety::first_safe(const SearchPosition& position, std::span<const Action> wishes,
                          int horizon) {
  proofs_.resize(std::size_t{1} << proof_bits);
  if (std::ssize(scratch_) < horizon) scratch_.resize(horizon);
  lead_ = position.lead();

  Action best = wishes.front();
  int longest = 0;
  for (const Action wish : wishes) {
    steps_left_ = steps_for_a_move;
    if (move_holds(position, wish, horizon)) return wish;
    steps_left_ = steps_for_a_move / 2;
    for (; longest + 1 < horizon && move_holds(position, wish, longest + 1); ++longest) best = wish;
  }
  return best;
}

bool Safety::move_holds(const SearchPosition& position, Action ours, int turns) {
  SearchPosition& next = scratch_[turns - 1];
  for (const Action theirs : all_actions) {
    if (--steps_left_ < 0) return false;
    position.play(ours, theirs, next);
    if (next.fate == Fate::won || (next.fate == Fate::drawn && lead_ <= 0)) continue;
    if (next.fate != Fate::open || next.lead() < lead_ || !holds(next, turns - 1)) return false;
  }
  return true;
}

bool Safety::holds(const SearchPosition& position, int turns) {
  if (turns == 0) return true;
  const std::uint64_t key = position.fingerprint(lead_);
  const int last_turn = position.view.turn + turns;
  Proof& slot = proofs_[key >> (64 - proof_bits)];
  Proof proof = slot.key == key ? slot : Proof{key, 0, std::numeric_limits<int>::max()};
  if (last_turn <= proof.holds_through) return true;
  if (last_turn >= proof.fails_by) return false;

  for (const Action ours : inward_first(position.us().pose)) {
    if (!move_holds(position, ours, turns)) continue;
    proof.holds_through = last_turn;
    slot = proof;
    return true;
  }
  // Running out of steps proves nothing.
  if (steps_left_ >= 0) {
    proof.fails_by = last_turn;
    slot = proof;
  }
  return false;
}

}  // namespace parlor::tankwar::ai
