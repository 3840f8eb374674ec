#include "server/records/results.hpp"

#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "server/store/database.hpp"

namespace parlor::server {

Results::Results(Database& database)
    : database_(database), last_(database.number("SELECT max(id) FROM results")) {}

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

}  // namespace parlor::server
