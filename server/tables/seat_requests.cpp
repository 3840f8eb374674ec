#include "server/tables/seat_requests.hpp"

#include "protocol/text.hpp"

namespace parlor::server {
namespace {

void require_free_to_move(const Session& session) {
  if (is_free_to_move(session)) return;
  throw Refusal(code::already_at_table, "You are at table " + session.table->record().code +
                                            ". Send quit to leave it first.");
}

void require_not_barred(const TableRecord& record, const Session& session) {
  if (std::ranges::count(record.barred, name_key(session.name)) > 0 ||
      std::ranges::count(record.barred, session.key) > 0) {
    throw Refusal(code::barred, "The host of that table has removed you from it.");
  }
}

void leave_old_table(Session& session) {
  if (session.table != nullptr) session.table->leave(session, std::nullopt);
}

TableSpec hosted_by(const Session& session, AnySetup setup) {
  return {.setup = std::move(setup), .host = session.token, .is_private = session.is_private};
}

}  // namespace

bool is_free_to_move(const Session& session) {
  const Table* table = session.table;
  return table == nullptr || table->phase() == Phase::finished ||
         table->seating().find(session.token) == nullptr ||
         (table->phase() == Phase::waiting && table->record().starts_itself);
}

Table& SeatRequests::open(Session& session, TableSpec spec) {
  require_free_to_move(session);
  require_room_for_table(session);
  return open_and_sit(session, TableRecord::from_spec(std::move(spec), services_), 0);
}

void SeatRequests::create(Session& session, const request::Create& request) {
  require_free_to_move(session);
  require_room_for_table(session);
  auto record = TableRecord::from_spec(hosted_by(session, request.setup), services_);
  std::optional<Seat> seat;
  if (!request.watch) seat = choose_seat(record, session, request.seat);
  open_and_sit(session, std::move(record), seat);
}

void SeatRequests::load(Session& session, const request::Load& request) {
  require_free_to_move(session);
  require_room_for_table(session);
  const SavedGame saved = read_save(request.csv);
  const std::string digest = save_digest(saved);
  const auto known = saves_.find(digest, table_options(saved.setup));

  TableSpec spec = hosted_by(session, saved.setup);
  spec.save = TableSpec::Save{saved.view, digest, known && known->ranked};
  for (const auto& seat : saved.seats) spec.seats.push_back({seat});
  auto record = TableRecord::from_spec(std::move(spec), services_);
  const auto seat = reserved_seat(record.seating, session);
  open_and_sit(session, std::move(record), seat);
}

void SeatRequests::join(Session& session, const request::Join& request) {
  require_free_to_move(session);
  sit_at(find(session, request.match), session, request.seat);
}

void SeatRequests::watch(Session& session, const request::Watch& request) {
  require_free_to_move(session);
  watch_at(find(session, request.match), session);
}

void SeatRequests::rematch(Session& session) {
  Table* old = session.table;
  if (old == nullptr || old->phase() != Phase::finished) {
    throw Refusal(code::not_ready, "A rematch is asked for at a table whose game is over.");
  }
  if (Table* next = tables_.with_code(old->record().rematch.value_or(""))) {
    return session.seat ? sit_at(*next, session, std::nullopt) : watch_at(*next, session);
  }
  if (old->seating().find(session.token) == nullptr) {
    throw Refusal(code::not_ready, "The players have not asked for a rematch yet.");
  }
  require_room_for_table(session);
  TableSpec spec = hosted_by(session, old->record().setup);
  spec.is_private = spec.is_private || old->record().is_private;
  spec.games_before = old->record().games_before + 1;
  spec.barred = old->record().barred;
  const Seats winners = old->match().engine().result()->winners;
  for (const Member& member : old->seating().seats) {
    Member& held = spec.seats.emplace_back(Member{member.info});
    held.wins = member.wins + int{winners.contains(*old->seating().seat_of(member))};
    held.info.presence = Presence::reserved;
    if (member.is_client()) held.expected_token = member.token;
  }
  const Table& next =
      open_and_sit(session, TableRecord::from_spec(std::move(spec), services_), session.seat);
  if (!old->closed()) old->point_to_rematch(next.record().code);
}

Table& SeatRequests::find(const Session& session, const std::string& code) const {
  Table* table = tables_.with_code(code);
  if (table == nullptr || (table->record().is_private && !session.is_owner)) {
    throw Refusal(code::no_match, "There is no table with that code. It may have closed.");
  }
  return *table;
}

// Before any work is done, so that requests that fail are limited too.
void SeatRequests::require_room_for_table(Session& session) const {
  if (tables_.size() >= services_.settings.max_tables) {
    throw Refusal(code::limit, "The server has all the tables that it can take. Join one.");
  }
  AddressQuota* quota = session.quota().get();
  if (quota == nullptr) return;
  if (quota->tables >= services_.settings.max_tables_per_address) {
    throw Refusal(code::limit, "Your machine has too many tables open. Finish some first.");
  }
  if (!quota->new_tables.take(services_.scheduler.now())) {
    throw Refusal(code::too_fast, "Your machine is opening tables too fast. Wait a moment.");
  }
}

// The name is enough only once the token that the seat waits for brings nobody back.
std::optional<Seat> SeatRequests::reserved_seat(const Seating& seating,
                                                const Session& session) const {
  const Seats own = seating.where([&](const Member& member) {
    if (!member.is_reserved()) return false;
    if (member.expected_token == session.token) return true;
    return tables_.with_token(member.expected_token.value_or("")) == nullptr &&
           name_key(member.info.name) == name_key(session.name);
  });
  return own.empty() ? std::nullopt : std::optional(own.first());
}

Seat SeatRequests::choose_seat(const TableRecord& record, const Session& session,
                               std::optional<Seat> wanted) const {
  const Seating& seating = record.seating;
  if (const auto own = reserved_seat(seating, session)) return *own;
  require_not_barred(record, session);
  const Seat seat = first_free_seat(seating, wanted, seating.where([&](const Member& member) {
    // In a saved game, any bot may stand in for a bot.
    return !member.is_reserved() || (record.is_from_save() && member.info.bot && session.bot);
  }));
  if (seating.has_name(session.name)) {
    throw Refusal(code::name_taken, "Somebody called " + session.name +
                                        " has a seat at that table. Use their token, or another "
                                        "name.");
  }
  return seat;
}

Table& SeatRequests::open_and_sit(Session& session, TableRecord record, std::optional<Seat> seat) {
  if (seat && record.seating.seats[*seat].is_server_bot()) record.seating.seats[*seat] = {};
  Table& table = tables_.open(std::move(record), session.quota());
  leave_old_table(session);  // Only now, since the new one may be refused its bots.
  table.sit(session, seat);
  return table;
}

void SeatRequests::sit_at(Table& table, Session& session, std::optional<Seat> wanted) const {
  if (table.phase() != Phase::waiting) {
    throw Refusal(code::no_seat, "That match has begun. You can watch it.");
  }
  const Seat seat = choose_seat(table.record(), session, wanted);
  if (session.table != &table) leave_old_table(session);
  table.sit(session, seat);
}

void SeatRequests::watch_at(Table& table, Session& session) const {
  if (session.table == &table) throw Refusal(code::already_at_table, "You are at that table.");
  require_not_barred(table.record(), session);
  if (std::ssize(table.seating().watchers) >= services_.settings.max_spectators) {
    throw Refusal(code::limit, "That table has all the spectators that it can take.");
  }
  leave_old_table(session);
  table.watch(session);
}

Table& table_of(const Session& session) {
  if (session.table == nullptr) {
    throw Refusal(code::not_at_table, "You are not at a table. Create, join or watch one first.");
  }
  return *session.table;
}

void require_phase(const Table& table, Phase wanted) {
  if (table.phase() == wanted) return;
  if (table.phase() == Phase::playing) throw Refusal(code::not_ready, "The game has begun.");
  throw Refusal(code::not_playing,
                table.phase() == Phase::waiting ? "The game has not begun." : "The game is over.");
}

Seat first_free_seat(const Seating& seating, std::optional<Seat> wanted, Seats suitable) {
  const Seats free = seating.where(&Member::is_free);
  if (free.empty()) throw Refusal(code::no_seat, "That table is full. You can watch it.");
  for (Seat seat = 0; seat < std::ssize(seating.seats); ++seat) {
    if (wanted.value_or(seat) == seat && free.contains(seat) && suitable.contains(seat))
      return seat;
  }
  if (wanted) throw Refusal(code::no_seat, "That seat is not free.");
  throw Refusal(code::no_seat,
                "That table keeps its seats for " + seating.names(free) + ". You can watch it.");
}

void play(Session& session, Step::Kind kind, std::optional<int> seq, const json::Node& message) {
  Table& table = table_of(session);
  const bool quits = kind == Step::Kind::quit;
  // A quit that answers an old state was meant for the game, even if that has ended since.
  const auto in_play = [&] {
    return table.phase() == Phase::playing ||
           (table.phase() == Phase::finished && seq && *seq != table.match().engine().seq());
  };
  if (quits && (!session.seat || !in_play())) return table.leave(session, LeaveReason::quit);
  if (!session.seat) throw Refusal(code::not_seated, "Spectators cannot play.");
  if (quits && table.member_at(*session.seat).is_out)
    return table.leave(session, LeaveReason::quit);
  if (table.phase() == Phase::waiting) require_phase(table, Phase::playing);

  table.play({kind, *session.seat}, seq, message);
  if (quits && table.phase() == Phase::playing) table.leave(session, LeaveReason::quit);
}

void set_paused(Session& session, bool paused, TimePoint now) {
  Table& table = table_of(session);
  if (!session.seat) throw Refusal(code::not_seated, "Spectators cannot pause or resume.");
  require_phase(table, Phase::playing);
  // Two may have the same idea at once, and each is owed an answer.
  if (paused == table.record().paused_by.has_value())
    return table.audience().tell(table.match().clock());
  const bool is_limited = session.bot || !table.seating().at_one_device();
  if (paused && is_limited && !table.member_at(*session.seat).pauses.take(now)) {
    throw Refusal(code::too_fast, "You may pause once a minute.");
  }
  table.pause(paused ? session.seat : std::nullopt);
}

}  // namespace parlor::server
