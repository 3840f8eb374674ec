#include "client/tui/screens/lobby_tables.hpp"

#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/table_terms.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

int open_seats(const reply::TableRow& table) {
  return table.free_seats - static_cast<int>(table.held_for.size());
}

std::string state_of(const reply::TableRow& table) {
  if (!table.is_known()) return "newer Parlor";
  if (table.phase.known() != Phase::waiting) return "playing";
  if (open_seats(table) > 0) return counted(open_seats(table), "seat") + " free";
  return table.free_seats > 0 ? counted(table.free_seats, "seat") + " held" : "starting";
}

Row lobby_row(const reply::TableRow& table) {
  std::vector<std::string> players = table.players;
  std::erase(players, "");
  return {table.match, listed_title(table.game), listed_players(players),
          table.turn_seconds ? clock_text(*table.turn_seconds) : "", state_of(table)};
}

void draw_terms(Canvas& canvas, Rect room, const reply::TableRow& table) {
  Pen pen(canvas, room.inset(1, 0));
  if (table.watchers > 0) pen.write_right(counted(table.watchers, "spectator"), style::muted);
  pen.line(terms_text(table.rules, table.turn_seconds, table.pace), style::muted);
  if (!table.is_known()) return void(pen.line(table_is_too_new, style::warning));
  if (!table.ranked.value_or(true)) pen.write("Unranked. ", style::warning);
  if (!table.held_for.empty()) pen.write("Held for " + listed(table.held_for) + ".");
}

}  // namespace

bool has_seat_for(const reply::TableRow& table, const std::string& name) {
  const auto is_ours = [&](const std::string& held) { return name_key(held) == name_key(name); };
  return table.is_known() &&
         (open_seats(table) > 0 || std::ranges::any_of(table.held_for, is_ours));
}

Rect draw_tables(Canvas& canvas, Rect room, int most_rows, const LobbyTables& tables,
                 bool has_keys) {
  constexpr int headings = 2;
  constexpr int terms = 2;
  const Columns columns{
      {"Table", 5}, {"Game", 16}, {"Players"}, {"Clock", 6, Align::right}, {"Status", 12}};
  Rect list = room;
  list.height = headings + std::max(1, std::min(tables.count(), most_rows - headings - terms));
  tables.draw(canvas, list, columns, lobby_row, "", has_keys);
  if (tables.chosen() != nullptr && has_keys)
    draw_terms(canvas, {room.x, list.bottom(), room.width, terms}, *tables.chosen());
  return room.below(list.height + terms);
}

}  // namespace parlor::tui
