#include "engine/scoreboard.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <tuple>

namespace parlor {
namespace {

// Half of it can be shared among any number of opponents up to seven.
constexpr int parts_of_a_point = 840;

auto merit_of(const Score& score) { return std::tuple(score.points, score.tiebreak, score.wins); }

}  // namespace

std::string tie_reason(const Score& score, const Score& next, const std::string& next_name) {
  if (score.points != next.points) return "";
  if (score.rank == next.rank) return "level with " + next_name;
  return std::format("above {} on {}", next_name,
                     score.tiebreak != next.tiebreak ? "opponents' points" : "wins");
}

void Scoreboard::add_game(std::span<const Placing> seats) {
  const int share = parts_of_a_point / (static_cast<int>(seats.size()) - 1);
  ++accounts_[seats.front().entrant].first_seats;
  for (const Placing& own : seats) {
    Account& account = accounts_[own.entrant];
    int total = 0;
    for (const Placing& other : seats) {
      if (&other == &own) continue;
      const int parts = own.absent                                ? 0
                        : other.absent || own.place < other.place ? share
                        : own.place == other.place                ? share / 2
                                                                  : 0;
      Against& against = account.opponents[other.entrant];
      ++against.meetings;
      against.parts += parts;
      total += parts;
    }
    account.parts += total;
    account.wins += int{total == parts_of_a_point};
    ++account.played;
  }
}

void Scoreboard::add_bye(int entrant) {
  accounts_[entrant].parts += parts_of_a_point;
  ++accounts_[entrant].byes;
}

std::vector<Score> Scoreboard::ranked() const {
  constexpr double point = parts_of_a_point;
  std::vector<Score> scores;
  scores.reserve(accounts_.size());
  for (const Account& account : accounts_) {
    std::int64_t weighted = 0;
    for (const auto& [opponent, against] : account.opponents) {
      weighted += std::int64_t{against.parts} * accounts_[opponent].parts;
    }
    scores.push_back({static_cast<int>(scores.size()), 0, account.parts / point,
                      static_cast<double>(weighted) / (point * point), account.wins, account.played,
                      account.byes});
  }
  std::ranges::stable_sort(scores, std::greater(), merit_of);
  for (int index = 0; index < size(); ++index) {
    const bool is_level = index > 0 && merit_of(scores[index]) == merit_of(scores[index - 1]);
    scores[index].rank = is_level ? scores[index - 1].rank : index + 1;
  }
  return scores;
}

int Scoreboard::meetings(int one, int other) const {
  const auto& opponents = accounts_[one].opponents;
  const auto found = opponents.find(other);
  return found == opponents.end() ? 0 : found->second.meetings;
}

}  // namespace parlor
