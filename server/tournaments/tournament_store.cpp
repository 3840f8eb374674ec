#include "server/tournaments/tournament_store.hpp"

#include <format>
#include <set>

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/log.hpp"
#include "server/store/database.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace parlor::server {
namespace {

template <class T>
T json_in(SQLite::Statement& row, int column = 0) {
  return json::from_text<T>(row.getColumn(column).getString());
}

}  // namespace

TournamentStore::TournamentStore(Database& database)
    : database_(database), last_id_(database.number("SELECT max(id) FROM tournaments")) {}

void TournamentStore::put(const TournamentRecord& record) {
  database_.write(
      "INSERT INTO tournaments (id, code, record) VALUES (?, ?, ?)"
      " ON CONFLICT DO UPDATE SET record = excluded.record",
      record.id, record.code, json::to_text(record));
}

void TournamentStore::put_entrant(const TournamentRecord& record, int entrant) {
  database_.write("INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)", record.id, entrant,
                  json::to_text(record.entrants[entrant]));
}

void TournamentStore::put_entrants(const TournamentRecord& record) {
  database_.write("DELETE FROM entrants WHERE tournament = ?", record.id);
  for (int entrant = 0; entrant < std::ssize(record.entrants); ++entrant) {
    put_entrant(record, entrant);
  }
}

void TournamentStore::put_fixture(const TournamentRecord& record, const Fixture& fixture,
                                  std::optional<std::int64_t> replay) {
  std::optional<std::string> shown;
  if (fixture.is_over()) {
    reply::TournamentGame game = describe(record, fixture);
    game.replay = replay;
    shown = json::to_text(game);
  }
  database_.write("INSERT OR REPLACE INTO fixtures VALUES (?, ?, ?, ?)", record.id, fixture.number,
                  json::to_text(fixture), std::move(shown));
}

void TournamentStore::archive(const TournamentRecord& record, std::int64_t finished_at) {
  database_.write("UPDATE tournaments SET finished_at = ?, listed = ?, ending = ? WHERE id = ?",
                  finished_at, json::to_text(list_row(record)),
                  json::to_text(TournamentReport(record).whole()), record.id);
  database_.make_durable();
}

void TournamentStore::remove(const TournamentRecord& record) {
  database_.write("DELETE FROM tournaments WHERE id = ?", record.id);
  database_.write("DELETE FROM entrants WHERE tournament = ?", record.id);
  database_.write("DELETE FROM fixtures WHERE tournament = ?", record.id);
}

void TournamentStore::rename(const std::string& from, const std::string& to) {
  std::set<std::int64_t> ids;
  database_.query(
      "SELECT tournament, json_extract(record, '$.name') FROM entrants WHERE json_valid(record)"
      " UNION ALL"
      " SELECT id, json_extract(record, '$.organiser') FROM tournaments WHERE json_valid(record)",
      [&, key = name_key(from)](SQLite::Statement& row) {
        if (name_key(row.getColumn(1).getText()) == key) ids.insert(row.getColumn(0).getInt64());
      });
  for (const std::int64_t id : ids) {
    try {
      database_.query(
          "SELECT record, finished_at FROM tournaments WHERE id = ?",
          [&](SQLite::Statement& row) {
            TournamentRecord record = read(id, row.getColumn(0).getString());
            if (const auto entrant = record.rename(from, to)) {
              put_entrant(record, *entrant);
              retell_games(record, *entrant);
            }
            put(record);
            if (!row.isColumnNull(1)) archive(record, row.getColumn(1).getInt64());
          },
          id);
    } catch (const std::exception& error) {
      log::error(std::format("Stored tournament {} is damaged and keeps the old name: {}", id,
                             error.what()));
    }
  }
}

void TournamentStore::retell_games(const TournamentRecord& record, int entrant) {
  database_.query(
      "SELECT record, shown FROM fixtures WHERE tournament = ? AND shown IS NOT NULL",
      [&](SQLite::Statement& row) {
        const auto fixture = json_in<Fixture>(row);
        if (!std::ranges::contains(fixture.entrants, entrant)) return;
        put_fixture(record, fixture, json_in<reply::TournamentGame>(row, 1).replay);
      },
      record.id);
}

std::vector<TournamentRecord> TournamentStore::load(std::int64_t finished_after) {
  std::vector<TournamentRecord> records;
  database_.query(
      "SELECT id, record FROM tournaments WHERE finished_at IS NULL OR finished_at > ? ORDER BY "
      "+id",
      [&](SQLite::Statement& row) {
        const std::int64_t id = row.getColumn(0).getInt64();
        try {
          records.push_back(read(id, row.getColumn(1).getString()));
        } catch (const std::exception& error) {
          log::error(std::format("Stored tournament {} is damaged and stays closed: {}", id,
                                 error.what()));
        }
      },
      finished_after);
  return records;
}

TournamentRecord TournamentStore::read(std::int64_t id, const std::string& text) {
  auto record = json::from_text<TournamentRecord>(text);
  record.id = id;
  database_.query(
      "SELECT record FROM entrants WHERE tournament = ? ORDER BY number",
      [&](SQLite::Statement& row) {
        Entrant& entrant = record.entrants.emplace_back(json_in<Entrant>(row));
        entrant.key = name_key(entrant.info.name);
      },
      id);
  if (record.phase == TournamentPhase::waiting) return record;
  Schedule& schedule = record.schedule.emplace(record.schedule_terms(), record.entrants.size());
  database_.query(
      "SELECT record FROM fixtures WHERE tournament = ? ORDER BY number",
      [&](SQLite::Statement& row) { schedule.put(json_in<Fixture>(row)); }, id);
  return record;
}

// The codes of the oldest are free again, so that they can never run out.
bool TournamentStore::has_code(const std::string& code) {
  constexpr int codes_kept = 10'000;
  return database_.number("SELECT 1 FROM tournaments WHERE code = ? AND id > ?", code,
                          last_id_ - codes_kept) != 0;
}

std::optional<reply::Tournament> TournamentStore::archived(const std::string& code) {
  std::optional<reply::Tournament> found;
  database_.query(
      "SELECT ending FROM tournaments WHERE code = ? AND ending IS NOT NULL ORDER BY id DESC LIMIT "
      "1",
      [&](SQLite::Statement& row) { found = json_in<reply::Tournament>(row); }, code);
  return found;
}

void TournamentStore::list_archived(reply::Tournaments& list, int skip, int count) {
  list.total += static_cast<int>(
      database_.number("SELECT count(*) FROM tournaments WHERE finished_at IS NOT NULL"));
  database_.query(
      "SELECT listed FROM tournaments WHERE finished_at IS NOT NULL"
      " ORDER BY finished_at DESC, id DESC LIMIT ? OFFSET ?",
      [&](SQLite::Statement& row) { list.rows.push_back(json_in<reply::TournamentRow>(row)); },
      count - std::ssize(list.rows), skip);
}

reply::TournamentGames TournamentStore::games(const request::TournamentGames& request) {
  const auto id = database_.number("SELECT max(id) FROM tournaments WHERE code = ?", request.code);
  const auto total = database_.number(
      "SELECT count(*) FROM fixtures WHERE tournament = ? AND shown IS NOT NULL", id);
  reply::TournamentGames games{{static_cast<int>(total), request.offset}, request.code};
  database_.query(
      "SELECT shown FROM fixtures WHERE tournament = ? AND shown IS NOT NULL"
      " ORDER BY number DESC LIMIT ? OFFSET ?",
      [&](SQLite::Statement& row) { games.rows.push_back(json_in<reply::TournamentGame>(row)); },
      id, request.count, request.offset);
  return games;
}

}  // namespace parlor::server
