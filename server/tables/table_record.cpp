#include "server/tables/table_record.hpp"

#include <format>
#include <ranges>

#include "protocol/captions.hpp"
#include "protocol/codes.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"

namespace parlor::server {
namespace {

// The board is drawn apart from the dice, so that a stored match needs only its view and its key.
constexpr std::uint32_t set_up_stream = 1;

void settle_clock(TableOptions& options) {
  constexpr double shortest_turn = 0.01;
  if (options.turn_seconds > 0 && options.turn_seconds < shortest_turn) {
    throw Refusal(code::bad_options, "turn_seconds must be 0, or from 0.01 to 3600.");
  }
  if (options.players == 1) options.turn_seconds = 0;  // Nobody is kept waiting.
}

template <Game G>
void set_up(Setup<G>& setup, TableRecord& record) {
  const int players = setup.table.players.value_or(G::players.min);
  if (!G::players.contains(players)) {
    const auto [least, most] = G::players;
    throw Refusal(code::bad_options,
                  least == most
                      ? std::format("{} is for {} players.", G::title, least)
                      : std::format("{} is for {} to {} players.", G::title, least, most));
  }
  setup.table.players = players;
  Random random(record.opening.key, set_up_stream);
  record.opening.view = G::set_up(setup.rules, players, random);
  record.seating.seats.resize(players);
}

bool has_fair_start(const AnySetup& setup) {
  return std::visit(
      []<Game G>(const Setup<G>& one) { return !one.table.seed && !G::made_up(one.rules); }, setup);
}

}  // namespace

bool is_ranked_setup(const AnySetup& setup) {
  return has_fair_start(setup) && table_options(setup).has_fair_clock();
}

TableRecord TableRecord::from_spec(TableSpec spec, const Services& services) {
  TableRecord record;
  record.setup = std::move(spec.setup);
  record.is_private = spec.is_private;
  record.starts_itself = spec.starts_itself;
  record.tournament = std::move(spec.tournament);
  record.games_before = spec.games_before;
  record.barred = std::move(spec.barred);
  record.seating = {
      .seats = std::move(spec.seats), .host_token = spec.host.value_or(""), .hostless = !spec.host};
  if (const auto seed = table_options(record.setup).seed) {
    record.opening.key = Random::key_from_seed(*seed);
  } else {
    services.fill_random(record.opening.key);
  }
  record.opening.rules_version = version_of(record.game());
  if (spec.save) {
    record.opening.view = std::move(spec.save->position);
    record.save_digest = std::move(spec.save->digest);
    record.fair_start = spec.save->ranked;
  } else {
    std::visit([&](auto& one) { set_up(one, record); }, record.setup);
    record.fair_start = has_fair_start(record.setup);
  }
  std::visit([](auto& one) { settle_clock(one.table); }, record.setup);
  return record;
}

TableRecord TableRecord::from_text(std::string_view text) {
  return json::from_text<TableRecord>(text);
}

std::string TableRecord::text() const { return json::to_text(*this); }

reply::Table TableRecord::message(const Member* host) const {
  const TableOptions& options = table_options(setup);
  reply::Table table{.match = code,
                     .phase = phase,
                     .seats = seating.infos(),
                     .host = {},
                     .watchers = seating.spectators(),
                     .ranked = is_ranked(),
                     .turn_seconds = options.turn_seconds,
                     .pace = options.pace,
                     .rules = rules_caption(setup),
                     .one_device = seating.at_one_device(),
                     .games_before = games_before,
                     .rematch = rematch,
                     .starts_itself = starts_itself,
                     .tournament = tournament,
                     .start = opening.view};
  for (std::size_t seat = 0; seat < seating.seats.size(); ++seat) {
    if (seating.seats[seat].shows_as_away()) table.seats[seat].presence = Presence::away;
    if (games_before > 0) table.score.push_back(seating.seats[seat].wins);
  }
  constexpr int most_named = 20;
  for (const Session* watcher : seating.watchers | std::views::take(most_named)) {
    if (!watcher->is_screen) table.spectators.push_back(watcher->name);
  }
  if (host != nullptr)
    table.host = host->session != nullptr ? host->session->name : host->info.name;
  return table;
}

reply::TableRow TableRecord::row() const {
  reply::TableRow row{.match = code,
                      .game = game(),
                      .phase = phase,
                      .players = {},
                      .free_seats = seating.free_seats(),
                      .watchers = seating.spectators(),
                      .turn_seconds = table_options(setup).turn_seconds,
                      .pace = table_options(setup).pace,
                      .ranked = is_ranked(),
                      .rules = rules_caption(setup) + (is_from_save() ? ", saved game" : "")};
  for (const Member& member : seating.seats) {
    row.players.push_back(member.info.presence == Presence::left ? "" : member.info.name);
    if (member.is_reserved()) row.held_for.push_back(member.info.name);
  }
  return row;
}

}  // namespace parlor::server
