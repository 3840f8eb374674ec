// When its data directory was in use, 1.0 started a further server in extra/2, extra/3 and so on.
#include <algorithm>
#include <format>
#include <list>
#include <map>

#include "server/log.hpp"
#include "server/random_code.hpp"
#include "server/services.hpp"
#include "server/store/database.hpp"
#include "server/store/journal.hpp"
#include "server/store/migrations.hpp"
#include "server/store/v1/ledger.hpp"

namespace parlor::server {
namespace {

using platform::Path;

// Whatever the settings said, the extra servers wrote their leaderboards here.
Path shared_leaderboard_dir(const Path& data_dir) { return data_dir / "leaderboards"; }

// Making a Journal files every unswept step under its match.
void sweep_journal(Database& database) { const Journal journal(database); }

std::int64_t last_match_in(Database& database) {
  return database.number(
      "SELECT max(match) FROM (SELECT max(match) AS match FROM tables UNION ALL"
      " SELECT max(match) FROM history UNION ALL SELECT max(match) FROM steps)");
}

std::optional<std::string> text_or_null(const SQLite::Column& column) {
  return column.isNull() ? std::nullopt : std::optional(column.getString());
}

// One folder, locked. It is read through an upgraded copy, so that the original never changes.
struct ExtraDir {
  // Throws if it cannot be brought in now.
  ExtraDir(Path path, const Path& copies, const Path& leaderboard_dir)
      : folder(std::move(path)), lock(platform::lock_file(folder / "server.lock")) {
    if (!lock) throw std::runtime_error("a server is using it");
    const Path file = copies / folder.filename();
    const bool has_log = std::filesystem::exists(folder / "parlor.db-wal");
    // Its server could not start.
    if (!has_log && !std::filesystem::exists(folder / "parlor.db")) return;

    std::filesystem::copy_file(folder / "parlor.db", file);
    if (has_log) std::filesystem::copy_file(folder / "parlor.db-wal", file.string() + "-wal");
    if (version_of(file) != 1) throw std::runtime_error("its parlor.db is not as 1.0 wrote it");
    copy.emplace(file, leaderboard_dir);
    sweep_journal(*copy);
    copy->query("SELECT identity FROM v1_databases",
                [&](SQLite::Statement& row) { identity = row.getColumn(0).getString(); });
  }

  static int version_of(const Path& file) {
    SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
    database.exec("PRAGMA locking_mode = EXCLUSIVE");  // So that it needs no shared memory.
    return database.execAndGet("PRAGMA user_version").getInt();
  }

  Path folder;
  platform::Descriptor lock;
  std::optional<Database> copy;
  std::string identity;
  std::int64_t match_offset = 0;  // Added to its match ids.
};

// Queues the rows of all the folders for one commit.
class ExtraImport {
 public:
  explicit ExtraImport(Database& into)
      : into_(into),
        last_match_(last_match_in(into)),
        last_history_id_(into.number("SELECT max(id) FROM history")),
        last_public_id_(into.number("SELECT max(public_id) FROM history")),
        bytes_so_far_(into.number("SELECT max(bytes_so_far) FROM history")),
        last_result_(into.number("SELECT max(id) FROM results")),
        last_save_(into.number("SELECT max(id) FROM saves")) {
    into.query("SELECT json_extract(record, '$.code') FROM tables WHERE json_valid(record)",
               [&](SQLite::Statement& row) { codes_.insert(row.getColumn(0).getString()); });
  }

  void add(ExtraDir& extra) {
    extra.match_offset = last_match_;
    last_match_ += last_match_in(*extra.copy);
    copy_tables(extra);
    extra.copy->query("SELECT match, offset, bytes FROM steps", [&](SQLite::Statement& row) {
      into_.write("INSERT INTO steps (match, offset, bytes) VALUES (?, ?, ?)",
                  row.getColumn(0).getInt64() + extra.match_offset, row.getColumn(1).getInt64(),
                  Blob{row.getColumn(2).getString()});
    });
    extra.copy->query("SELECT score FROM damaged_scores", [&](SQLite::Statement& row) {
      into_.write("INSERT INTO damaged_scores VALUES (?)", row.getColumn(0).getString());
    });
    into_.write("INSERT INTO v1_databases VALUES (?, 1)", extra.identity);

    list(history_, extra,
         "SELECT id, iif(json_valid(summary), json_extract(summary, '$.finished_at'), 0)"
         " FROM history ORDER BY id");
    list(results_, extra, "SELECT id, finished_at FROM results ORDER BY id");
    list(saves_, extra, "SELECT id, saved_at FROM saves ORDER BY id");
  }

  void commit() {
    for (const DatedRow& row : history_) copy_history(row);
    for (const DatedRow& row : results_) copy_result(row);
    for (const DatedRow& row : saves_) copy_save(row);
    into_.make_durable();
    into_.commit();
    into_.number("PRAGMA wal_checkpoint(TRUNCATE)");  // The log holds all that came in.
  }

 private:
  struct DatedRow {
    ExtraDir* extra = nullptr;
    std::int64_t id = 0;
    std::int64_t time = 0;
  };

  // Merges by time. Each folder keeps its own order, even if the clock was put back.
  static void list(std::vector<DatedRow>& rows, ExtraDir& extra, const char* sql) {
    const auto listed = std::ssize(rows);
    std::int64_t time = 0;
    extra.copy->query(sql, [&](SQLite::Statement& row) {
      time = std::max(time, row.getColumn(1).getInt64());
      rows.push_back({&extra, row.getColumn(0).getInt64(), time});
    });
    std::ranges::inplace_merge(rows, rows.begin() + listed, {}, &DatedRow::time);
  }

  void copy_tables(ExtraDir& extra) {
    extra.copy->query(
        "SELECT match, record, iif(json_valid(record), json_extract(record, '$.code'), NULL)"
        " FROM tables",
        [&](SQLite::Statement& row) {
          into_.write(
              "INSERT INTO tables (match, record) VALUES (?1, iif(json_valid(?2),"
              " json_set(?2, '$.code', ?3, '$.private', json('true')), ?2))",
              row.getColumn(0).getInt64() + extra.match_offset, row.getColumn(1).getString(),
              unused_code(row.getColumn(2).getString()));
        });
  }

  std::string unused_code(std::string code) {
    while (!codes_.insert(code).second) {
      code = random_code(fill_from_system);
    }
    return code;
  }

  void copy_history(const DatedRow& from) {
    from.extra->copy->query(
        "SELECT match, summary, opening,"
        " (SELECT sum(length(bytes)) FROM steps WHERE match = history.match)"
        " FROM history WHERE id = ?",
        [&](SQLite::Statement& row) {
          std::string summary = row.getColumn(1);
          std::string opening = row.getColumn(2);
          bytes_so_far_ += std::ssize(summary) + std::ssize(opening) + row.getColumn(3).getInt64();
          history_ids_[{from.extra, from.id}] = ++last_history_id_;
          into_.write(
              "INSERT INTO history (id, match, bytes_so_far, summary, opening, public_id)"
              " VALUES (?1, ?2, ?3, iif(json_valid(?4), json_set(?4, '$.id', ?1), ?4), ?5, ?6)",
              last_history_id_, row.getColumn(0).getInt64() + from.extra->match_offset,
              bytes_so_far_, std::move(summary), std::move(opening), ++last_public_id_);
        },
        from.id);
  }

  void copy_result(const DatedRow& from) {
    from.extra->copy->query(
        "SELECT stamp, game, reason, ranked, finished_at, replay FROM results WHERE id = ?",
        [&](SQLite::Statement& row) {
          std::optional<std::int64_t> replay;
          if (!row.isColumnNull(5)) replay = history_ids_.at({from.extra, row.getColumn(5)});
          into_.write(
              "INSERT INTO results (id, stamp, game, reason, ranked, finished_at, replay, private)"
              " VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
              ++last_result_, row.getColumn(0).getString(), row.getColumn(1).getString(),
              row.getColumn(2).getString(), row.getColumn(3).getInt64(),
              row.getColumn(4).getInt64(), replay);
        },
        from.id);
    from.extra->copy->query(
        "SELECT name_key, places.name, seat, bot, place, won, counts"
        " FROM places LEFT JOIN players ON players.id = player WHERE result = ?",
        [&](SQLite::Statement& row) {
          const auto key = text_or_null(row.getColumn(0));
          const std::string name = row.getColumn(1);
          if (key) {
            into_.write("INSERT OR IGNORE INTO players (name_key, name) VALUES (?, ?)", *key, name);
          }
          const auto number = [&](int column) { return row.getColumn(column).getInt64(); };
          into_.write(
              "INSERT INTO places (result, player, name, seat, bot, place, won, counts)"
              " VALUES (?, (SELECT id FROM players WHERE name_key = ?), ?, ?, ?, ?, ?, ?)",
              last_result_, key, name, number(2), number(3), number(4), number(5), number(6));
        },
        from.id);
  }

  void copy_save(const DatedRow& from) {
    from.extra->copy->query(
        "SELECT digest, ranked, saved_at, csv FROM saves WHERE id = ?",
        [&](SQLite::Statement& row) {
          // A save that was played on may have left its players behind.
          into_.write("DELETE FROM save_players WHERE save = ?", ++last_save_);
          into_.write(
              "INSERT INTO saves (id, digest, ranked, saved_at, csv) VALUES (?, ?, ?, ?, ?)",
              last_save_, row.getColumn(0).getString(), row.getColumn(1).getInt64(),
              row.getColumn(2).getInt64(), row.getColumn(3).getString());
        },
        from.id);
    from.extra->copy->query(
        "SELECT name_key FROM save_players WHERE save = ?",
        [&](SQLite::Statement& row) {
          into_.write("INSERT INTO save_players (save, name_key) VALUES (?, ?)", last_save_,
                      row.getColumn(0).getString());
        },
        from.id);
  }

  Database& into_;
  std::int64_t last_match_;
  std::int64_t last_history_id_;
  std::int64_t last_public_id_;
  std::int64_t bytes_so_far_;
  std::int64_t last_result_;
  std::int64_t last_save_;
  std::set<std::string> codes_;
  std::vector<DatedRow> history_;
  std::vector<DatedRow> results_;
  std::vector<DatedRow> saves_;
  std::map<std::pair<const ExtraDir*, std::int64_t>, std::int64_t> history_ids_;
};

std::set<std::string> v1_identities(Database& database) {
  std::set<std::string> identities;
  database.query("SELECT identity FROM v1_databases",
                 [&](SQLite::Statement& row) { identities.insert(row.getColumn(0).getString()); });
  return identities;
}

std::set<Path> numbered_folders(const Path& parent) {
  std::set<Path> folders;
  for (const auto& entry : std::filesystem::directory_iterator(parent)) {
    const std::string name = entry.path().filename();
    if (entry.is_directory() && name.find_first_not_of("0123456789") == std::string::npos) {
      folders.insert(entry.path());
    }
  }
  return folders;
}

// If this fails, the next start finds that the folder is in already, and tries again.
void move_to_imported(const Path& folder, const Path& data_dir) try {
  const Path wanted = data_dir / "imported" / folder.filename();
  Path target = wanted;
  for (int number = 2; std::filesystem::exists(target); ++number) {
    target = std::format("{}-{}", wanted.string(), number);
  }
  std::filesystem::create_directories(target.parent_path());
  platform::rename_file(folder, target);
  log::info(
      std::format("The games of {} are in parlor.db. The folder is now {}, and may be deleted.",
                  folder.string(), target.string()));
} catch (const std::system_error& error) {
  log::warn(std::format("Cannot move {}: {}", folder.string(), error.what()));
}

void import_folders(Database& database, const Path& data_dir, const std::set<Path>& folders,
                    const Path& copies) {
  std::list<ExtraDir> extras;
  for (const Path& folder : folders) {
    try {
      extras.emplace_back(folder, copies, shared_leaderboard_dir(data_dir));
    } catch (const std::exception& error) {
      log::warn(
          std::format("The games in {} are left there for now: {}", folder.string(), error.what()));
    }
  }

  // Otherwise the steps of a closed table could pass for those of a match that is given its id.
  sweep_journal(database);
  ExtraImport rows(database);
  auto identities = v1_identities(database);
  for (ExtraDir& extra : extras) {
    if (extra.copy && identities.insert(extra.identity).second) rows.add(extra);
  }
  rows.commit();
  for (const ExtraDir& extra : extras) move_to_imported(extra.folder, data_dir);
}

void leave_ledgers(Database& database, const std::set<Path>& leaderboard_dirs) {
  if (database.number("SELECT count(*) FROM v1_databases WHERE in_ledgers") == 0) return;
  const auto identities = v1_identities(database);
  try {
    for (const Path& folder : leaderboard_dirs) leave_v1_ledgers(folder, identities);
  } catch (const std::exception& error) {
    return log::warn(std::format("1.0's hidden leaderboard files stay for now: {}", error.what()));
  }
  database.write("UPDATE v1_databases SET in_ledgers = 0");
  database.commit();
}

}  // namespace

void import_extra_dirs(Database& database, const Path& data_dir, const Path& leaderboard_dir) {
  if (const Path extra = data_dir / "extra"; std::filesystem::is_directory(extra)) {
    const Path copies = data_dir / ".importing";
    std::filesystem::remove_all(copies);  // Of a run that was killed.
    std::filesystem::create_directory(copies);
    import_folders(database, data_dir, numbered_folders(extra), copies);
    std::filesystem::remove_all(copies);
    std::error_code not_empty;
    if (!std::filesystem::is_symlink(extra)) std::filesystem::remove(extra, not_empty);
  }
  leave_ledgers(database, {leaderboard_dir, shared_leaderboard_dir(data_dir)});
}

}  // namespace parlor::server
