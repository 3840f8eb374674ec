#include "server/tables/tables.hpp"

#include <fmt/format.h>

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/random_code.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

// A spectator may move on at any time, and a player after the result.
void require_free_to_move(const Session& session) {
  const Table* table = session.table;
  if (table == nullptr || table->phase() == Phase::finished) return;
  if (table->seating().find(session.token) == nullptr) return;
  throw Refusal(code::already_at_table,
                "You are at table " + table->record().code + ". Send quit to leave it first.");
}

void leave_old_table(Session& session) {
  if (session.table != nullptr) session.table->leave(session, std::nullopt);
}

}  // namespace

Tables::Tables(const Services& services, Outbox& outbox, Results& results,
               Leaderboards& leaderboards, std::function<void()> on_change)
    : context_{services, outbox, results, leaderboards}, on_change_(std::move(on_change)) {
  context_.on_change = [this](Table& table) { relist(table); };
  for (const auto& [id, record] : services.store.tables()) recover(id, record);
  if (size() > 0) log::info(fmt::format("Took up {} tables from the last run", size()));
}

void Tables::recover(MatchId id, const std::string& record) {
  std::string code;
  try {
    auto table = std::make_unique<Table>(context_, id, TableRecord::from_text(record), nullptr);
    const auto [place, added] = by_code_.try_emplace(table->record().code, std::move(table));
    if (!added) throw std::runtime_error("another has its code");
    code = place->first;
    place->second->recover();
  } catch (const std::exception& error) {
    by_code_.erase(code);
    log::error(fmt::format("Stored table {} is damaged and stays closed: {}", id, error.what()));
  }
}

void Tables::create(Session& session, const request::Create& request) {
  require_free_to_move(session);
  require_room(session);
  TableRecord record = TableRecord::fresh(request.setup, context_.services);
  std::optional<Seat> seat;
  if (!request.watch) seat = record.seating.seat_for(session, request.seat);
  open(session, std::move(record), seat);
}

void Tables::load(Session& session, const request::Load& request) {
  require_free_to_move(session);
  require_room(session);
  TableRecord record = TableRecord::loaded(request.csv, context_.services);
  const auto seat = record.seating.reserved_for(session.name);
  open(session, std::move(record), seat);
}

void Tables::join(Session& session, const request::Join& request) {
  require_free_to_move(session);
  Table& table = find(request.match);
  const Seat seat = table.seat_for(session, request.seat);
  if (session.table != &table) leave_old_table(session);
  table.sit(session, seat);
}

void Tables::watch(Session& session, const request::Watch& request) {
  require_free_to_move(session);
  Table& table = find(request.match);
  if (session.table == &table) throw Refusal(code::already_at_table, "You are at that table.");
  table.require_room_to_watch();
  leave_old_table(session);
  table.watch(session);
}

void Tables::rematch(Session& session) {
  Table* old = session.table;
  if (old == nullptr || old->phase() != Phase::finished) {
    throw Refusal(code::not_ready, "A rematch is asked for at a table whose game is over.");
  }
  if (old->rematch() && by_code_.contains(*old->rematch())) {
    if (!session.seat) return watch(session, {*old->rematch()});
    const auto& seats = find(*old->rematch()).seating().seats;
    const bool own_is_free = *session.seat < std::ssize(seats) && seats[*session.seat].is_free();
    return join(session, {*old->rematch(), own_is_free ? session.seat : std::nullopt});
  }

  if (old->seating().find(session.token) == nullptr) {
    throw Refusal(code::not_ready, "The players have not asked for a rematch yet.");
  }
  require_room(session);
  TableRecord record = TableRecord::fresh(old->record().setup, context_.services);
  for (std::size_t seat = 0; seat < record.seating.seats.size(); ++seat) {
    const Member& member = old->seating().seats[seat];
    if (!member.is_ours()) continue;
    record.seating.seats[seat].info = member.info;
    record.seating.seats[seat].info.presence = Presence::reserved;
  }
  const Table& next = open(session, std::move(record), session.seat);
  if (!old->closed()) old->point_to_rematch(next.record().code);
}

Table& Tables::open(Session& session, TableRecord record, std::optional<Seat> seat) {
  leave_old_table(session);
  record.code = new_code();
  auto& table = by_code_[record.code];
  table = std::make_unique<Table>(context_, context_.services.store.new_match(), std::move(record),
                                  session.quota());
  table->open_with(session, seat);
  return *table;
}

// Before any work is done, so that requests that fail are limited too.
void Tables::require_room(Session& session) const {
  const Settings& settings = context_.services.settings;
  if (size() >= settings.max_tables) {
    throw Refusal(code::limit, "The server has all the tables that it can take. Join one.");
  }
  AddressQuota* quota = session.quota().get();
  if (quota == nullptr) return;
  if (quota->tables >= settings.max_tables_per_address) {
    throw Refusal(code::limit, "Your machine has too many tables open. Finish some first.");
  }
  if (!quota->new_tables.take(context_.services.scheduler.now())) {
    throw Refusal(code::too_fast, "Your machine is opening tables too fast. Wait a moment.");
  }
}

std::string Tables::new_code() const {
  for (;;) {
    std::string code = random_code(context_.services.fill_random);
    if (!by_code_.contains(code)) return code;
  }
}

Table& Tables::find(const std::string& code) const {
  std::string upper(trimmed(code));
  for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const auto found = by_code_.find(upper);
  if (found == by_code_.end()) {
    throw Refusal(code::no_match, "There is no table with that code. It may have closed.");
  }
  return *found->second;
}

Table* Tables::place_of(const std::string& token) const {
  const auto found = context_.places.find(token);
  return found == context_.places.end() ? nullptr : found->second;
}

void Tables::relist(Table& table) {
  open_.erase(table.id());
  full_.erase(table.id());
  if (table.closed()) {
    closed_.push_back(std::move(by_code_.extract(table.record().code).mapped()));
  } else if (table.phase() != Phase::finished) {
    (table.seating().free_seats() > 0 ? open_ : full_).emplace(table.id(), &table);
  }
  on_change_();
}

reply::Tables Tables::page(const request::Page& page) const {
  reply::Tables tables{{static_cast<int>(open_.size() + full_.size()), page.offset}};
  int to_skip = page.offset;
  for (const Listing* listing : {&open_, &full_}) {
    for (const auto& [id, table] : *listing) {
      if (std::ssize(tables.rows) == page.count) return tables;
      if (to_skip-- <= 0) tables.rows.push_back(table->row());
    }
  }
  return tables;
}

void Tables::fill_in(reply::Status& status) const {
  status.tables = size();
  for (const auto& [id, table] : full_) status.playing += int{table->phase() == Phase::playing};
  status.turns_per_second = context_.turns.per_second(context_.services.scheduler.now());
}

void Tables::set_halted(bool halted) {
  context_.halted = halted;
  std::vector<Table*> all;  // A review may close a table.
  all.reserve(by_code_.size());
  for (const auto& [code, table] : by_code_) all.push_back(table.get());
  for (Table* table : all) table->review();
}

void Tables::bury_closed() {
  if (closed_.empty()) return;
  peak_ = std::max(peak_, by_code_.size() + closed_.size());
  closed_.clear();
  // Once a crowd has gone home.
  if (peak_ < 64 || by_code_.size() > peak_ / 8) return;
  peak_ = 0;
  platform::release_free_memory();
}

}  // namespace parlor::server
