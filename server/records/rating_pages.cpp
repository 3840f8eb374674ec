#include "server/records/rating_pages.hpp"

#include <format>
#include <ranges>

#include "protocol/codes.hpp"
#include "protocol/text.hpp"
#include "server/records/result_wording.hpp"
#include "server/records/solo_rounds.hpp"
#include "server/store/database.hpp"
#include "server/tables/table_bots.hpp"

namespace parlor::server {
namespace {

reply::RatingRow rating_row(int rank, std::string name, const Career& career) {
  const Rating& rating = career.rating;
  return {rank,           std::move(name),    rating.mu,    rating.sigma,
          rating.shown(), rating.is_unsure(), career.games, career.bot};
}

struct PlacesNow {
  std::vector<NamedPlace> places;
  std::size_t own = 0;
};

// Under the names that the players have today.
PlacesNow places_now(Database& database, ResultId result, PlayerId own = 0) {
  PlacesNow found;
  database.query(
      "SELECT coalesce(players.name, places.name), place, won, counts, player"
      " FROM places LEFT JOIN players ON id = player WHERE result = ? ORDER BY seat",
      [&](SQLite::Statement& row) {
        if (row.getColumn(4).getInt64() == own) found.own = found.places.size();
        found.places.push_back({row.getColumn(0).getString(), row.getColumn(1).getInt(),
                                row.getColumn(2).getInt() != 0, row.getColumn(3).getInt() != 0});
      },
      result);
  return found;
}

}  // namespace

reply::Ratings RatingPages::ratings(const request::Ratings& request, const std::string& asker) {
  const std::string game(name_of(request.game));
  const std::int64_t edition = stored_mark(database_).edition;
  reply::Ratings page;
  page.game = request.game;
  page.offset = request.offset;
  page.total = static_cast<int>(database_.number(
      "SELECT count(*) FROM careers WHERE edition = ? AND game = ? AND standing NOT NULL", edition,
      game));
  std::optional<std::int64_t> above;
  int rank = 0;
  // The inner query skips the offset in the index alone.
  database_.query(
      "SELECT standing, name, career FROM careers JOIN players ON id = player"
      " WHERE careers.rowid IN (SELECT rowid FROM careers"
      "  WHERE edition = ? AND game = ? AND standing NOT NULL"
      "  ORDER BY standing DESC, player LIMIT ? OFFSET ?)"
      " ORDER BY standing DESC, player",
      [&](SQLite::Statement& row) {
        const std::int64_t standing = row.getColumn(0).getInt64();
        if (!above) {
          rank = rank_of(standing, request.game);
        } else if (standing != *above) {
          rank = request.offset + static_cast<int>(page.rows.size()) + 1;
        }
        above = standing;
        page.rows.push_back(rating_row(rank, row.getColumn(1).getString(),
                                       Career::from_bytes(row.getColumn(2).getString())));
      },
      edition, game, request.count, request.offset);
  if (const auto own = entry_of(asker, request.game)) page.you = own->row;
  return page;
}

int RatingPages::rank_of(std::int64_t standing, const AnyGame& game) {
  return 1 + static_cast<int>(database_.number(
                 "SELECT count(*) FROM careers"
                 " WHERE edition = (SELECT edition FROM tally) AND game = ? AND standing > ?",
                 std::string(name_of(game)), standing));
}

std::optional<RatingPages::Entry> RatingPages::entry_of(const std::string& name,
                                                        const AnyGame& game) {
  std::optional<Entry> entry;
  database_.query(
      "SELECT id, name, career, standing FROM players LEFT JOIN careers"
      " ON edition = (SELECT edition FROM tally) AND game = ? AND player = id WHERE name_key = ?",
      [&](SQLite::Statement& row) {
        entry = Entry{row.getColumn(0).getInt64(), row.getColumn(1).getString()};
        if (!row.isColumnNull(2)) entry->career = Career::from_bytes(row.getColumn(2).getString());
        if (row.isColumnNull(3)) return;
        entry->row =
            rating_row(rank_of(row.getColumn(3).getInt64(), game), entry->name, entry->career);
      },
      std::string(name_of(game)), name_key(name));
  return entry;
}

reply::Player RatingPages::player(const request::Player& request, bool with_private) {
  const auto entry = entry_of(std::string(trimmed(request.name)), request.game);
  if (!entry) {
    throw Refusal(code::no_match,
                  std::format("Nobody called {} has played here.", printable(request.name)));
  }
  reply::Player page{entry->name,
                     request.game,
                     entry->row,
                     entry->career.rating_over_time(),
                     opponents_in(entry->career),
                     recent_games(*entry, with_private)};
  if (std::holds_alternative<Zapper>(request.game)) page.bests = solo_bests(database_, entry->id);
  return page;
}

std::vector<reply::HeadToHead> RatingPages::opponents_in(const Career& career) {
  std::vector<std::pair<PlayerId, Career::Meetings>> most_met(career.opponents.begin(),
                                                              career.opponents.end());
  std::ranges::stable_sort(most_met, std::greater(),
                           [](const auto& one) { return one.second.total(); });
  std::vector<reply::HeadToHead> rows;
  for (const auto& [id, met] : most_met | std::views::take(max_page)) {
    reply::HeadToHead row{"", id < 0, met.won, met.drawn, met.lost};
    if (row.bot) row.name = bot_name(level_of_bot(id));
    database_.query(
        "SELECT name, (SELECT max(bot) FROM careers"
        "  WHERE edition = (SELECT edition FROM tally) AND player = id)"
        " FROM players WHERE id = ?",
        [&](SQLite::Statement& found) {
          row.name = found.getColumn(0).getString();
          row.bot = found.getColumn(1).getInt() != 0;
        },
        id);
    rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<reply::PastGame> RatingPages::recent_games(const Entry& entry, bool with_private) {
  std::vector<reply::PastGame> games;
  for (const Career::Played& played : entry.career.recent | std::views::reverse) {
    database_.query(
        "SELECT finished_at, replay, id IN strikes FROM results WHERE id = ? AND (? OR NOT "
        "private)",
        [&](SQLite::Statement& row) {
          const auto [places, own] = places_now(database_, played.result, entry.id);
          if (places.empty()) return;
          reply::PastGame game{played.result, result_for(places, own), row.getColumn(0).getInt64()};
          const std::int64_t replay = row.getColumn(1).getInt64();
          if (history_.has(replay, with_private)) game.replay = replay;
          game.struck = row.getColumn(2).getInt() != 0;
          if (!game.struck) game.change = played.change;
          games.push_back(std::move(game));
        },
        played.result, with_private);
  }
  return games;
}

reply::Tonight RatingPages::tonight(std::int64_t unix_time) {
  const TallyMark mark = stored_mark(database_);
  if (mark.evening == 0 || unix_time - mark.last_played_at >= TallyMark::quiet_seconds) return {};
  reply::Tonight page{mark.evening_games};
  database_.query(
      "SELECT rank() OVER (ORDER BY sum(won) DESC, sum(played)) AS place, name, sum(won),"
      " sum(played) FROM careers INDEXED BY careers_by_evening JOIN players ON id = player"
      " WHERE edition = ? AND evening = ? GROUP BY player ORDER BY place, name_key LIMIT 20",
      [&](SQLite::Statement& row) {
        page.rows.push_back({row.getColumn(0).getInt(), row.getColumn(1).getString(),
                             row.getColumn(2).getInt(), row.getColumn(3).getInt()});
      },
      mark.edition, mark.evening);
  database_.query(
      "SELECT id, game FROM results WHERE id >= ? AND NOT private AND id NOT IN strikes"
      " ORDER BY id DESC LIMIT 10",
      [&](SQLite::Statement& row) {
        const auto game = find_game(row.getColumn(1).getText());
        const auto places = places_now(database_, row.getColumn(0).getInt64()).places;
        if (game && !places.empty()) page.latest.push_back(result_headline(places, *game));
      },
      mark.evening);
  return page;
}

}  // namespace parlor::server
