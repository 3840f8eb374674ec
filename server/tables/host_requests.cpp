#include "server/tables/host_requests.hpp"

#include <format>

#include "server/log.hpp"
#include "server/tables/seat_requests.hpp"

namespace parlor::server {
namespace {

Table& table_hosted_by(const Session& session, const char* to) {
  Table& table = table_of(session);
  if (table.host() == nullptr || table.host()->session != &session) {
    throw Refusal(code::not_host, std::string("Only the table's host can ") + to + ".");
  }
  return table;
}

}  // namespace

void add_bot(const Session& host, const request::AddBot& request) {
  Table& table = table_hosted_by(host, "add a bot");
  require_phase(table, Phase::waiting);
  const Seating& seating = table.seating();
  // A seat that is kept for somebody goes last, unless it is the one asked for.
  Seats seats =
      seating.where([](const Member& one) { return one.is_free() && !one.is_reserved(); });
  if (seats.empty() || request.seat) seats = seating.where(&Member::is_free);
  table.seat_bot(first_free_seat(seating, request.seat, seats), request.level);
}

void remove_player(const Session& host, Seat seat, const Services& services) {
  Table& table = table_hosted_by(host, "remove a player");
  const Seats held = table.seating().where(
      [](const Member& member) { return !member.token.empty() || member.is_reserved(); });
  if (!held.contains(seat)) throw Refusal(code::no_seat, "Nobody is in that seat.");
  if (table.phase() == Phase::playing) {
    // Or a host could win by throwing out the opponent.
    const Member& member = table.seating().seats[seat];
    if (!member.has_failed && !table.absences().is_overdue(member, services.scheduler.now())) {
      throw Refusal(code::illegal,
                    std::format("During play, only somebody who has been away for {} seconds can "
                                "be removed.",
                                services.settings.return_seconds));
    }
  }
  // Not a bot, whose author may be about to start a better one, nor somebody beside the host.
  const Session* removed = table.seating().seats[seat].session;
  if (removed != nullptr && removed != &host && !removed->bot && !removed->is_owner &&
      (host.key.empty() || removed->key != host.key)) {
    table.bar(*removed);
  }
  table.vacate(seat);
}

void start_game(const Session& host, SavedGames& saves) {
  Table& table = table_hosted_by(host, "start the game");
  require_phase(table, Phase::waiting);
  if (table.seating().free_seats() > 0) {
    throw Refusal(code::not_ready, "Every seat must be taken first. Wait, or add a bot.");
  }
  const TableRecord& record = table.record();
  if (!record.is_from_save()) return table.start();
  const auto save = saves.find(record.save_digest, table_options(record.setup));
  // An unranked try leaves a ranked save for those whose it is.
  if (save && (record.fair_start || !save->ranked)) saves.use(*save);
  table.start(save && save->ranked);
}

void end_game(const Session& host) {
  Table& table = table_hosted_by(host, "end the game");
  if (table.phase() == Phase::waiting) return table.close(LeaveReason::closed);
  require_phase(table, Phase::playing);
  end_for(host, table);
}

void end_for(const Session& asker, Table& table) {
  const bool plays = asker.table == &table && asker.seat;
  table.match().take(
      Step::early_end(Step::Kind::ended, plays ? Seats::only(*asker.seat) : Seats()));
}

void save_game(const Session& host, SavedGames& saves, const Services& services) {
  Table& table = table_hosted_by(host, "save the game");
  require_phase(table, Phase::playing);
  const TableRecord& record = table.record();
  const SavedGame game{record.setup, table.match().engine().view(), record.seating.infos()};
  SavedGames::Entry entry{.saved = {write_save(game), services.unix_time()},
                          .digest = save_digest(game),
                          .code = record.code,
                          .ranked = record.is_ranked(),
                          .is_private = record.is_private};
  const auto tell_later = [](const Member& member) {
    return member.is_away() ? std::optional(member.token) : std::nullopt;
  };
  for (const Member& member : record.seating.seats) {
    if (member.is_client()) entry.players.push_back({member.info.name, tell_later(member)});
  }
  entry.players.push_back({host.name, std::nullopt});
  saves.add(entry);
  table.audience().tell_players(entry.saved);
  table.close(LeaveReason::saved);
  log::info(record.code + ": saved by " + host.name);
}

}  // namespace parlor::server
