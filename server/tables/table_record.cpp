#include "server/tables/table_record.hpp"

#include <fmt/format.h>

#include "protocol/codes.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/saves/save_file.hpp"
#include "server/store/store.hpp"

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
                      ? fmt::format("{} is for {} players.", G::title, least)
                      : fmt::format("{} is for {} to {} players.", G::title, least, most));
  }
  setup.table.players = players;
  settle_clock(setup.table);
  Random random(record.opening.key, set_up_stream);
  record.opening.view = G::set_up(setup.rules, players, random);
  record.seating.seats.resize(players);
  record.ranked = !setup.table.seed && !G::made_up(setup.rules);
}

}  // namespace

TableRecord TableRecord::fresh(AnySetup setup, const Services& services) {
  TableRecord record;
  if (const auto seed = table_options(setup).seed) {
    record.opening.key = Random::key_from_seed(*seed);
  } else {
    services.fill_random(record.opening.key);
  }
  std::visit([&](auto& one) { set_up(one, record); }, setup);
  record.setup = std::move(setup);
  return record;
}

TableRecord TableRecord::loaded(std::string_view csv, const Services& services) {
  const SavedGame saved = read_save(csv);
  TableRecord record;
  record.setup = saved.setup;
  std::visit([](auto& setup) { settle_clock(setup.table); }, record.setup);
  record.opening.view = saved.view;
  services.fill_random(record.opening.key);
  for (const auto& seat : saved.seats) record.seating.seats.push_back({seat});
  record.save_digest = server::save_digest(saved);
  const auto ticket = services.store.find_save(record.save_digest);
  record.ranked = ticket && ticket->ranked;
  return record;
}

TableRecord TableRecord::from_text(std::string_view text) {
  return json::from_text<TableRecord>(text);
}

std::string TableRecord::text() const { return json::to_text(*this); }

}  // namespace parlor::server
