#include "server/saves/saved_games.hpp"

#include <sodium.h>

#include "platform/files.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/services.hpp"
#include "server/store/database.hpp"

namespace parlor::server {
namespace {

// One damaged save must cost no other.
std::optional<SavedGame> read_stored_save(std::int64_t id, const std::string& csv) {
  try {
    return read_save(csv);
  } catch (const Refusal& damage) {
    log::error("Stored save " + std::to_string(id) + " is damaged. " + damage.what());
    return std::nullopt;
  }
}

}  // namespace

std::string save_digest(SavedGame game) {
  std::visit([](auto& setup) { setup.table = {}; }, game.setup);
  for (auto& seat : game.seats) seat.name = fold_case(seat.name);
  const std::string text(platform::without_byte_order_mark(write_save(game)));
  std::array<unsigned char, crypto_generichash_BYTES> digest{};
  crypto_generichash(digest.data(), digest.size(),
                     reinterpret_cast<const unsigned char*>(text.data()), text.size(), nullptr, 0);
  return to_hex(digest);
}

void SavedGames::add(const Entry& entry) {
  database_.write("INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?, ?)", entry.digest, entry.ranked,
                  entry.saved.saved_at, entry.saved.csv, entry.is_private, entry.code);
  for (const auto& [name, token] : entry.players) {
    database_.write("INSERT OR IGNORE INTO save_players VALUES (last_insert_rowid(), ?, ?)",
                    name_key(name), token);
  }
  database_.write("DELETE FROM saves WHERE id <= last_insert_rowid() - ?", most);
  database_.write("DELETE FROM save_players WHERE save <= last_insert_rowid() - ?", most);
  database_.make_durable();
}

std::optional<SavedGames::Found> SavedGames::find(const std::string& digest,
                                                  const TableOptions& options) {
  std::optional<Found> found;
  database_.query(
      "SELECT id, ranked, csv FROM saves WHERE digest = ? ORDER BY ranked DESC LIMIT 16",
      [&](SQLite::Statement& row) {
        const Found save{row.getColumn(0).getInt64(), row.getColumn(1).getInt() != 0};
        if (found || used_.contains(save.id)) return;
        const auto game = read_stored_save(save.id, row.getColumn(2).getString());
        if (game && table_options(game->setup).turn_seconds == options.turn_seconds) found = save;
      },
      digest);
  return found;
}

void SavedGames::use(Found save) {
  used_.insert(save.id);
  database_.write("DELETE FROM saves WHERE id = ?", save.id);
  database_.write("DELETE FROM save_players WHERE save = ?", save.id);
}

reply::Saves SavedGames::of(const std::string& name, bool with_private) {
  reply::Saves saves;
  database_.query(
      "SELECT csv, saved_at, id FROM save_players JOIN saves ON id = save"
      " WHERE name_key = ? AND private <= ? ORDER BY save DESC LIMIT 10",
      [&](SQLite::Statement& row) {
        reply::Saved saved{row.getColumn(0).getString(), row.getColumn(1).getInt64()};
        if (const auto game = read_stored_save(row.getColumn(2).getInt64(), saved.csv)) {
          saved.players = names_of(game->seats);
        }
        saves.rows.push_back(std::move(saved));
      },
      name_key(name), with_private);
  return saves;
}

std::optional<std::string> SavedGames::missed_by(const std::string& token) {
  std::optional<std::string> code;
  database_.query(
      "SELECT code FROM save_players JOIN saves ON id = save WHERE token = ?",
      [&](SQLite::Statement& row) { code = row.getColumn(0).getString(); }, token);
  if (code) database_.write("UPDATE save_players SET token = NULL WHERE token = ?", token);
  return code;
}

}  // namespace parlor::server
