#include "server/records/solo_rounds.hpp"

#include <format>

#include "protocol/wording/wording.hpp"
#include "server/store/database.hpp"

namespace parlor::server {
namespace {

std::string round_text(const SoloRound& round) {
  const std::string part = round.zapped < round.bugs ? std::format("{} of ", round.zapped) : "";
  return std::format("{}{} in {}", part, counted(round.bugs, "bug"), counted(round.shots, "shot"));
}

std::optional<SoloRound> best_round(Database& database, PlayerId player, int bugs) {
  std::optional<SoloRound> best;
  database.query(
      "SELECT bugs, zapped, shots FROM solo_rounds"
      " WHERE player = ? AND bugs = ? AND result NOT IN strikes"
      " ORDER BY zapped DESC, shots LIMIT 1",
      [&](SQLite::Statement& row) { best = row.getColumns<SoloRound, 3>(); }, player, bugs);
  return best;
}

}  // namespace

std::optional<SoloRound> solo_round_in(const FinishedMatch& match) {
  const auto* first = std::get_if<zapper::View>(&match.opening.view);
  const auto* last = std::get_if<zapper::View>(&match.last_view);
  if (first == nullptr || last == nullptr || !match.ranked || match.seats.size() != 1) return {};
  const zapper::Player& player = last->players.front();
  const bool played_out = last->bugs.empty() || player.shots_left == 0;
  if (!played_out || player.score == 0 || match.seats.front().level) return {};
  return SoloRound{static_cast<int>(first->bugs.size()), player.score,
                   first->players.front().shots_left - player.shots_left};
}

std::string add_solo_round(Database& database, ResultId result, const SoloRound& round) {
  const PlayerId player = database.number("SELECT player FROM places WHERE result = ?", result);
  const auto best = best_round(database, player, round.bugs);
  database.execute("INSERT INTO solo_rounds VALUES (?, ?, ?, ?, ?)", player, round.bugs,
                   round.zapped, round.shots, result);
  if (best && std::pair(round.zapped, -round.shots) <= std::pair(best->zapped, -best->shots)) {
    return "";
  }
  return std::format("New best! {}.", round_text(round));
}

std::vector<reply::SoloBest> solo_bests(Database& database, PlayerId player) {
  std::vector<reply::SoloBest> bests;
  for (int bugs = zapper::bug_count.min; bugs <= zapper::bug_count.max; ++bugs) {
    if (const auto best = best_round(database, player, bugs)) {
      bests.push_back({bugs, round_text(*best)});
    }
  }
  return bests;
}

}  // namespace parlor::server
