#include "server/records/history.hpp"

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/log.hpp"
#include "server/store/store.hpp"

namespace parlor::server {

History::History(const Services& services)
    : services_(services),
      database_(services.store.database()),
      last_id_(database_.number("SELECT max(id) FROM history")),
      last_public_id_(database_.number("SELECT max(public_id) FROM history")),
      bytes_so_far_(database_.number("SELECT max(bytes_so_far) FROM history")) {}

std::int64_t History::add(const FinishedMatch& match) {
  reply::Replay summary{.id = ++last_id_,
                        .match = match.code,
                        .game = match.game(),
                        .players = names_of(match.seats),
                        .result = match.result,
                        .finished_at = match.finished_at,
                        .frames = match.frames,
                        .rules_version = match.opening.rules_version};
  std::string text = json::to_text(summary);
  std::string opening = json::to_text(match.opening);
  const std::int64_t before = bytes_so_far_;
  bytes_so_far_ += static_cast<std::int64_t>(text.size() + opening.size() + match.step_bytes);
  database_.write("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)", last_id_, match.id,
                  bytes_so_far_, std::move(text), std::move(opening),
                  match.is_private ? std::nullopt : std::optional(++last_public_id_));

  // A few at a time, so that a lowered limit stalls no table.
  const std::int64_t limit = std::int64_t{services_.settings.history_mib} << 20;
  if (const auto cut = std::min(before, bytes_so_far_ - limit); cut > 0) {
    database_.write(
        "DELETE FROM steps WHERE match IN"
        " (SELECT match FROM history WHERE bytes_so_far <= ? ORDER BY bytes_so_far LIMIT 100)",
        cut);
    database_.write(
        "DELETE FROM history WHERE id IN"
        " (SELECT id FROM history WHERE bytes_so_far <= ? ORDER BY bytes_so_far LIMIT 100)",
        cut);
  }
  return last_id_;
}

// Neither kind of id has gaps, so a page is found without counting rows.
reply::History History::page(const request::Page& page, bool with_private) {
  const auto newest = database_.number(with_private ? "SELECT max(id) FROM history"
                                                    : "SELECT max(public_id) FROM history");
  const auto oldest = database_.number(with_private ? "SELECT min(id) FROM history"
                                                    : "SELECT min(public_id) FROM history");
  reply::History history{{newest == 0 ? 0 : static_cast<int>(newest - oldest + 1), page.offset}};
  database_.query(
      with_private
          ? "SELECT id, summary FROM history WHERE id <= ? ORDER BY id DESC LIMIT ?"
          : "SELECT id, summary FROM history WHERE public_id <= ? ORDER BY public_id DESC LIMIT ?",
      [&](SQLite::Statement& row) {
        try {
          history.rows.push_back(json::from_text<reply::HistoryRow>(row.getColumn(1).getString()));
        } catch (const Refusal& damage) {
          ++history.damaged;
          if (!damage_reports_.take(services_.scheduler.now())) return;
          log::error("Match " + row.getColumn(0).getString() +
                     " of the history is damaged, and is left out of the list. " + damage.what());
        }
      },
      newest - page.offset, page.count);
  return history;
}

bool History::has(std::int64_t id, bool with_private) {
  return database_.number("SELECT 1 FROM history WHERE id = ? AND (? OR public_id IS NOT NULL)", id,
                          with_private) != 0;
}

History::Stored History::read(std::int64_t id) {
  Stored found;
  database_.query(
      "SELECT summary, opening, match FROM history WHERE id = ?",
      [&](SQLite::Statement& row) {
        found = {json::from_text<reply::Replay>(row.getColumn(0).getString()),
                 json::from_text<Opening>(row.getColumn(1).getString()),
                 services_.store.journal().read(row.getColumn(2).getInt64())};
      },
      id);
  return found;
}

}  // namespace parlor::server
