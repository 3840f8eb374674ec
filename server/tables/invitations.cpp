#include "server/tables/invitations.hpp"

#include "protocol/text.hpp"
#include "server/random_code.hpp"
#include "server/tournaments/tournaments.hpp"

namespace parlor::server {
namespace {

TableSpec table_for_two(const Session& host, const AnyGame& game) {
  return {.setup = AllOptions{.table = {.players = 2}}.setup_for(game),
          .host = host.token,
          .starts_itself = true};
}

void require_name(const Session& session) {
  if (!session.takes_name()) throw Refusal(code::illegal, "A private game takes no guests.");
}

}  // namespace

bool can_be_invited(const Session& session) {
  return is_free_to_move(session) && !is_competing(session);
}

bool is_open_to_play_now(const Table& table) {
  return table.phase() == Phase::waiting && table.record().starts_itself &&
         table.seating().where(&Member::is_reserved).empty() &&
         table.seating().where(&Member::is_away).empty();
}

void Invitations::invite(Session& from, const request::Invite& request) {
  require_name(from);
  Session* guest = people_.with_name(std::string(trimmed(request.name)));
  if (guest == nullptr) throw Refusal(code::no_match, printable(request.name) + " is not here.");
  if (guest == &from) throw Refusal(code::illegal, "You cannot invite yourself.");
  Table* table = from.table;
  const bool has_table = table != nullptr && table->phase() == Phase::waiting &&
                         table->seating().find(from.token) != nullptr;
  if (!can_be_invited(*guest) || (has_table && guest->table == table && guest->seat)) {
    throw Refusal(code::not_ready, guest->name + " is busy just now.");
  }
  if (has_table) seats_.choose_seat(table->record(), *guest, std::nullopt);
  if (!from.chat.take(services_.scheduler.now())) {
    throw Refusal(code::too_fast, "That is a lot of invitations. Wait a moment.");
  }
  if (!has_table) {
    TableSpec spec = table_for_two(from, request.game);
    spec.seats = {
        {},
        {.info = {Presence::reserved, guest->name, guest->bot}, .expected_token = guest->token}};
    table = &seats_.open(from, std::move(spec));
  } else {
    table->audience().tell(table->record().message(table->host()));  // Every request is answered.
  }
  const reply::Invited message{table->record().code, from.name, table->record().game()};
  std::erase_if(pending_, [&](const Pending& one) {
    return one.token == guest->token && one.message.match == message.match;
  });
  pending_.push_back({guest->token, message});
  outbox_.send(*guest, message);
}

void Invitations::decline(const Session& session, const std::string& match) {
  const auto found = std::ranges::find_if(pending_, [&](const Pending& one) {
    return one.token == session.token && one.message.match == plain_code(match);
  });
  if (found == pending_.end()) return;  // It may have been withdrawn at the same moment.
  pending_.erase(found);
  if (tables_.with_code(match) == nullptr) return;
  Table& table = *tables_.with_code(match);
  table.audience().tell(
      reply::Notice{{std::string(code::declined), session.name + " says not now."}});
  const bool was_opened_for_them =
      table.record().starts_itself && table.seating().seats[1].expected_token == session.token;
  if (was_opened_for_them) table.close(LeaveReason::closed);
}

void Invitations::play_now(Session& session, const AnyGame& game) {
  require_name(session);
  const Table* table = tables_.oldest_with_free_seat([&](const Table& one) {
    return is_open_to_play_now(one) && one.record().game().index() == game.index() &&
           !one.seating().has_name(session.name) && one.record().barred.empty();
  });
  if (table != nullptr) return seats_.join(session, {table->record().code});
  seats_.open(session, table_for_two(session, game));
}

void Invitations::remind(Session& session) {
  for (const Pending& one : pending_) {
    if (one.token == session.token) outbox_.send(session, one.message);
  }
}

void Invitations::review() {
  std::erase_if(pending_, [&](const Pending& one) {
    const Table* table = tables_.with_code(one.message.match);
    if (table != nullptr && table->phase() == Phase::waiting && table->seating().free_seats() > 0 &&
        table->seating().find(one.token) == nullptr) {
      return false;
    }
    reply::Invited withdrawn = one.message;
    withdrawn.open = false;
    if (Session* guest = people_.with_token(one.token)) outbox_.send(*guest, withdrawn);
    return true;
  });
}

}  // namespace parlor::server
