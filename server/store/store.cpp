#include "server/store/store.hpp"

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/store/database.hpp"
#include "server/store/migrations.hpp"

namespace parlor::server {
namespace {

std::unique_ptr<Database> open_database(const platform::Path& path,
                                        const platform::Path& leaderboard_dir) {
  auto database = std::make_unique<Database>(path, leaderboard_dir);
  import_extra_dirs(*database, path.parent_path(), leaderboard_dir);
  return database;
}

}  // namespace

Store::Store(const std::string& path, const platform::Path& leaderboard_dir,
             std::int64_t history_bytes) try
    : database_(open_database(path, leaderboard_dir)),
      journal_(std::in_place, *database_),
      history_limit_(history_bytes),
      last_match_(database_->number(
          "SELECT max(match) FROM (SELECT max(match) AS match FROM tables UNION ALL"
          " SELECT max(match) FROM history)")),
      last_history_id_(database_->number("SELECT max(id) FROM history")),
      history_bytes_so_far_(database_->number("SELECT max(bytes_so_far) FROM history")) {
} catch (const std::exception& error) {
  throw std::runtime_error("Cannot use " + path + ": " + error.what() +
                           ". Nothing in it was changed.");
}

Store::~Store() = default;

bool Store::has_changes() const { return database_->has_queued(); }

void Store::commit() {
  journal_->stage();
  database_->commit();
  saves_used_.clear();
}

std::vector<Store::Row> Store::rows(const char* sql) {
  std::vector<Row> found;
  database_->query(sql, [&](SQLite::Statement& row) {
    found.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getString()});
  });
  return found;
}

void Store::put_table(MatchId match, std::string record) {
  database_->write("INSERT OR REPLACE INTO tables VALUES (?, ?)", match, std::move(record));
}

void Store::remove_table(MatchId match) {
  database_->write("DELETE FROM tables WHERE match = ?", match);
  database_->write(
      "DELETE FROM steps WHERE match = (SELECT ?1 WHERE ?1 NOT IN (SELECT match FROM history))",
      match);
}

std::vector<Store::Row> Store::tables() { return rows("SELECT match, record FROM tables"); }

std::int64_t Store::add_to_history(MatchId match, reply::Replay summary, std::string opening,
                                   std::size_t step_bytes) {
  summary.id = ++last_history_id_;
  std::string text = json::to_text(summary);
  const std::int64_t before = history_bytes_so_far_;
  history_bytes_so_far_ += static_cast<std::int64_t>(text.size() + opening.size() + step_bytes);
  database_->write("INSERT INTO history VALUES (?1, ?2, ?3, ?4, ?5, ?1)", summary.id, match,
                   history_bytes_so_far_, std::move(text), std::move(opening));
  database_->make_durable();

  // A few at a time, so that a lowered limit stalls no table.
  if (const auto cut = std::min(before, history_bytes_so_far_ - history_limit_); cut > 0) {
    database_->write(
        "DELETE FROM steps WHERE match IN"
        " (SELECT match FROM history WHERE bytes_so_far <= ? ORDER BY bytes_so_far LIMIT 100)",
        cut);
    database_->write(
        "DELETE FROM history WHERE id IN"
        " (SELECT id FROM history WHERE bytes_so_far <= ? ORDER BY bytes_so_far LIMIT 100)",
        cut);
  }
  return summary.id;
}

// Ids have no gaps, so a page is found without counting rows.
reply::History Store::history(const request::Page& page) {
  const auto newest = database_->number("SELECT max(id) FROM history");
  const auto oldest = database_->number("SELECT min(id) FROM history");
  reply::History history{{newest == 0 ? 0 : static_cast<int>(newest - oldest + 1), page.offset}};
  database_->query(
      "SELECT summary FROM history WHERE id <= ? ORDER BY id DESC LIMIT ?",
      [&](SQLite::Statement& row) {
        history.rows.push_back(json::from_text<reply::HistoryRow>(row.getColumn(0).getString()));
      },
      newest - page.offset, page.count);
  return history;
}

std::optional<Store::Finished> Store::finished(std::int64_t id) {
  std::optional<Finished> found;
  database_->query(
      "SELECT summary, opening, match FROM history WHERE id = ?",
      [&](SQLite::Statement& row) {
        found = {json::from_text<reply::Replay>(row.getColumn(0).getString()),
                 row.getColumn(1).getString(), journal_->read(row.getColumn(2).getInt64())};
      },
      id);
  return found;
}

void Store::add_save(std::string digest, bool ranked, std::string owner,
                     const reply::Saved& saved) {
  database_->write("INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, 0, '')", std::move(digest),
                   std::int64_t{ranked}, saved.saved_at, saved.csv);
  database_->write("INSERT INTO save_players VALUES (last_insert_rowid(), ?, NULL)",
                   std::move(owner));
  database_->write("DELETE FROM saves WHERE id <= last_insert_rowid() - ?", max_saves);
  database_->make_durable();
}

std::optional<Store::Ticket> Store::find_save(const std::string& digest) {
  std::optional<Ticket> found;
  database_->query(
      "SELECT id, ranked FROM saves WHERE digest = ? ORDER BY ranked",
      [&](SQLite::Statement& row) {
        const Ticket ticket{row.getColumn(0).getInt64(), row.getColumn(1).getInt() != 0};
        if (!saves_used_.contains(ticket.id)) found = ticket;
      },
      digest);
  return found;
}

void Store::use_save(Ticket ticket) {
  saves_used_.insert(ticket.id);
  database_->write("DELETE FROM saves WHERE id = ?", ticket.id);
}

reply::Saves Store::saves_of(const std::string& owner) {
  reply::Saves saves;
  database_->query(
      "SELECT csv, saved_at FROM saves JOIN save_players ON save = id WHERE name_key = ? ORDER BY "
      "id DESC LIMIT 10",
      [&](SQLite::Statement& row) {
        saves.rows.push_back({row.getColumn(0).getString(), row.getColumn(1).getInt64()});
      },
      owner);
  return saves;
}

}  // namespace parlor::server
