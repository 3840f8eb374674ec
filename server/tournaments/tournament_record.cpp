#include "server/tournaments/tournament_record.hpp"

#include <bit>
#include <format>

#include "protocol/codes.hpp"
#include "protocol/text.hpp"
#include "server/people/names.hpp"
#include "server/tables/table_record.hpp"

namespace parlor::server {

void TournamentRecord::check_terms(const Services& services) const {
  const Schedule::Terms settled = schedule_terms();
  if (!settled.game && terms.game != mixed_games) {
    throw Refusal(code::bad_options, "The game must be tankwar, chutes, zapper or mixed.");
  }
  if (settled.table_size < 2 || (settled.format == Format::league && settled.table_size != 2)) {
    throw Refusal(code::bad_options,
                  "A league's tables are for two, and a Swiss's for two or more.");
  }
  for (const AnyGame& game : all_games) {
    if (!plays(game)) continue;
    // An uneven field makes smaller tables.
    for (int players = settled.table_size; players >= 2; --players) {
      TableRecord::from_spec({.setup = setup_for(game, players)}, services);
    }
  }
}

Schedule::Terms TournamentRecord::schedule_terms() const {
  // Enough that one at most wins every game.
  const int enough =
      std::max(3, static_cast<int>(std::bit_width(std::max(entrants.size(), 1UZ) - 1)));
  return {terms.format, terms.rounds.value_or(terms.format == Format::league ? 2 : enough),
          terms.options.table.players.value_or(2), find_game(terms.game)};
}

AnySetup TournamentRecord::setup_for(const AnyGame& game, int players) const {
  AllOptions options = terms.options;
  options.table.players = players;
  return options.setup_for(game);
}

bool TournamentRecord::is_ranked() const {
  return std::ranges::all_of(all_games, [&](const AnyGame& game) {
    return !plays(game) || is_ranked_setup(terms.options.setup_for(game));
  });
}

std::optional<std::string> TournamentRecord::why_closed() const {
  if (phase == TournamentPhase::finished) return "That tournament is over.";
  if (schedule && schedule->is_past_half_way()) {
    return "That tournament is past half-way. You can watch it.";
  }
  const int most = terms.format == Format::league ? max_league_entrants : max_entrants;
  if (std::ssize(entrants) < most) return std::nullopt;
  return std::format("That tournament has {} entrants, which is all that it can take.", most);
}

std::optional<int> TournamentRecord::entrant_called(const std::string& name) const {
  const auto found = std::ranges::find(entrants, name_key(name), &Entrant::key);
  if (found == entrants.end()) return std::nullopt;
  return static_cast<int>(found - entrants.begin());
}

std::optional<int> TournamentRecord::rename(const std::string& from, const std::string& to) {
  organiser_token = token_after_rename(organiser_token, from, to);
  if (name_key(organiser) == name_key(from)) organiser = to;
  std::ranges::replace(removed, name_key(from), name_key(to));
  const auto number = entrant_called(from);
  if (!number || entrants[*number].is_server_bot()) return std::nullopt;
  Entrant& entrant = entrants[*number];
  entrant.token = token_after_rename(entrant.token, from, to);
  entrant.info.name = to;
  entrant.key = name_key(to);
  return number;
}

}  // namespace parlor::server
