#include "server/records/results.hpp"

#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "server/services.hpp"
#include "server/store/database.hpp"

namespace parlor::server {
namespace {

constexpr char stamp_letter = 'r';
constexpr std::size_t stamp_bytes = 8;

}  // namespace

std::string new_stamp(const Services& services) { return stamp_from(services.fill_random); }

std::string stamp_from(const std::function<void(std::span<unsigned char>)>& fill_random) {
  std::array<unsigned char, stamp_bytes> bytes{};
  fill_random(bytes);
  return stamp_letter + to_hex(bytes);
}

bool looks_like_stamp(std::string_view text) {
  const std::string lower = ascii_lower(text);
  return lower.size() == 1 + 2 * stamp_bytes && lower[0] == stamp_letter &&
         lower.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
}

Results::Results(Database& database) : database_(database), last_(last_committed()) {}

ResultId Results::add(const MatchResult& match, std::string stamp, std::int64_t replay) {
  const PlacedResult& result = match.result;
  database_.write("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ++last_,
                  std::move(stamp), std::string(name_of(match.game())), json::to_text(match.setup),
                  result.reason, match.ranked, match.is_private, match.finished_at, replay);
  for (Seat seat = 0; seat < std::ssize(match.seats); ++seat) {
    const reply::SeatInfo& who = match.seats[seat];
    // The server's own bots are known by their level, and are no player.
    const auto key = who.level ? std::nullopt : std::optional(name_key(who.name));
    if (key) database_.write("INSERT OR IGNORE INTO players VALUES (NULL, ?, ?)", *key, who.name);
    database_.write(
        "INSERT INTO places"
        " VALUES (?, ?, (SELECT id FROM players WHERE name_key = ?), ?, ?, ?, ?, ?, ?)",
        last_, seat, key, who.name, who.bot, who.level, result.places[seat],
        result.winners.contains(seat), result.counts_for.contains(seat));
  }
  database_.make_durable();
  return last_;
}

ResultId Results::last_committed() { return database_.number("SELECT max(id) FROM results"); }

ResultId Results::id_of(const AnyGame& game, std::string_view stamp) {
  return database_.number("SELECT id FROM results WHERE stamp = ? AND game = ?", ascii_lower(stamp),
                          std::string(name_of(game)));
}

std::optional<StampedResult> Results::find(const AnyGame& game, ResultId id) {
  std::optional<StampedResult> found;
  database_.query(
      "SELECT stamp FROM results WHERE id = ? AND game = ?",
      [&](SQLite::Statement& row) { found = {id, row.getColumn(0).getString()}; }, id,
      std::string(name_of(game)));
  return found;
}

std::vector<CountedPlace> Results::counted_places(const AnyGame& game, ResultId after,
                                                  ResultId last) {
  std::vector<CountedPlace> places;
  database_.query(
      "SELECT result, stamp, coalesce(players.name, places.name), won"
      " FROM results JOIN places ON result = results.id LEFT JOIN players ON player = players.id"
      " WHERE results.id > ? AND results.id <= ? AND game = ? AND ranked AND counts AND NOT bot"
      " ORDER BY results.id, seat",
      [&](SQLite::Statement& row) {
        places.push_back({{row.getColumn(0).getInt64(), row.getColumn(1).getString()},
                          row.getColumn(2).getString(),
                          row.getColumn(3).getInt() != 0});
      },
      after, last, std::string(name_of(game)));
  return places;
}

ResultId Results::last_written(const AnyGame& game) {
  return database_.number("SELECT written FROM leaderboards WHERE game = ?",
                          std::string(name_of(game)));
}

void Results::set_last_written(const AnyGame& game, ResultId id) {
  database_.write("INSERT OR REPLACE INTO leaderboards VALUES (?, ?)", std::string(name_of(game)),
                  id);
}

}  // namespace parlor::server
