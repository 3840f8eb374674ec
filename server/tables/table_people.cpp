#include <algorithm>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/store/store.hpp"
#include "server/tables/table.hpp"

namespace parlor::server {
namespace {

std::string name_for_bot(Level level, const Seating& seating) {
  std::string name = std::string(json::word_for(level)) + " bot";
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  std::string unique = name;
  for (int number = 2; seating.has_name(unique); ++number) {
    unique = name + " " + std::to_string(number);
  }
  return unique;
}

}  // namespace

Table::Table(TableContext& context, MatchId id, TableRecord record,
             std::shared_ptr<AddressQuota> opened_from)
    : context_(context),
      id_(id),
      record_(std::move(record)),
      share_(std::move(opened_from)),
      review_alarm_(context.services.scheduler, [this] { review(); }),
      announce_alarm_(context.services.scheduler, [this] { announce(); }) {}

void Table::open_with(Session& host, std::optional<Seat> seat) {
  record_.seating.owner = host.token;
  for (Member& member : record_.seating.seats) {
    if (!member.is_ours() || !member.is_free() || seating().seat_of(member) == seat) continue;
    try {
      hire(member);
    } catch (const Refusal& refusal) {  // The seat stays free, and the host can ask again.
      log::warn(refusal.what());
    }
  }
  admit(seat ? record_.seating.seats[*seat] : record_.seating.patron, host);
}

Seat Table::seat_for(const Session& session, std::optional<Seat> wanted) const {
  if (phase() != Phase::waiting) {
    throw Refusal(code::no_seat, "That match has begun. You can watch it.");
  }
  return seating().seat_for(session, wanted);
}

void Table::require_room_to_watch() const {
  if (std::ssize(seating().watchers) >= services().settings.max_spectators) {
    throw Refusal(code::limit, "That table has all the spectators that it can take.");
  }
}

void Table::sit(Session& session, Seat seat) {
  if (session.table == this) detach(session, std::nullopt);  // A spectator until now.
  admit(record_.seating.seats[seat], session);
}

void Table::admit(Member& member, Session& session) {
  // A save counts only if it is played on by those who saved it.
  const bool stands_in =
      member.info.presence == Presence::open || member.info.bot != session.bot || member.is_ours();
  if (!record_.save_digest.empty() && seating().seat_of(member) && stands_in)
    record_.ranked = false;
  member = {{Presence::here, session.name, session.bot}, session.token, &session};
  context_.places[session.token] = this;
  attach(session, seating().seat_of(member));
  store_and_announce();
}

void Table::watch(Session& session) {
  attach(session, std::nullopt);
  context_.outbox.send(session, description());
  announce_soon();
  review();
  bring_up_to_date(session);
}

void Table::come_back(Session& session) {
  Member& member = *record_.seating.find(session.token);
  const bool is_news = member.is_away();
  if (member.session != nullptr) detach(*member.session, std::nullopt);
  member.session = &session;
  attach(session, seating().seat_of(member));
  if (is_news) {
    announce();
  } else {
    context_.outbox.send(session, description());
  }
  review();
  bring_up_to_date(session);
}

void Table::attach(Session& session, std::optional<Seat> seat) {
  session.table = this;
  session.seat = seat;
  if (!seat) record_.seating.watchers.push_back(&session);
  context_.outbox.send(session, reply::Joined{record_.code, seat});
}

void Table::detach(Session& session, std::optional<LeaveReason> tell) {
  if (Member* member = record_.seating.find(session.token); member && member->session == &session) {
    member->session = nullptr;
    member->away_since = now();
  }
  if (!session.seat) std::erase(record_.seating.watchers, &session);
  session.table = nullptr;
  session.seat.reset();
  session.missed_states = false;
  if (tell) context_.outbox.send(session, reply::Left{record_.code, *tell});
}

// Takes a member's place from them for good.
void Table::release(Member& member, std::optional<LeaveReason> tell) {
  if (member.token.empty()) return;
  if (member.session != nullptr) detach(*member.session, tell);
  if (member.is_ours()) dismiss(member);
  context_.places.erase(std::exchange(member.token, {}));
  if (phase() != Phase::waiting) {
    member.info.presence = Presence::left;
  } else if (!record_.save_digest.empty() && !member.is_ours()) {
    member.info.presence = Presence::reserved;
  } else {
    member.info = {};
  }
}

void Table::leave(Session& session, std::optional<LeaveReason> tell) {
  if (Member* member = record_.seating.find(session.token)) {
    release(*member, tell);
    store_and_announce();
  } else {
    detach(session, tell);
    announce_soon();
  }
  review();
}

void Table::disconnect(Session& session, bool lost) {
  const Member* member = seating().find(session.token);
  const bool has_seen_the_end = phase() == Phase::finished && !lost;
  if (member == nullptr || (has_seen_the_end && member->is_guest())) {
    return leave(session, std::nullopt);
  }
  detach(session, std::nullopt);
  if (member->is_guest()) announce();
  review();
}

TimePoint Table::overdue_at(const Member& absent) const {
  return absent.away_since + from_seconds(services().settings.return_seconds);
}

void Table::add_bot(const Session& host, const request::AddBot& request) {
  require_host(host, "add a bot");
  require_phase(Phase::waiting);
  Member& member = record_.seating.seats[seating().seat_for_our_bot(request.seat)];
  Member bot{{Presence::open, name_for_bot(request.level, seating()), true, request.level}};
  hire(bot);
  member = std::move(bot);
  if (!record_.save_digest.empty()) record_.ranked = false;
  store_and_announce();
}

void Table::hire(Member& member) {
  const auto& quota = share_.quota();
  if (quota && quota->bots >= (services().settings.max_bots + 3) / 4) {
    throw Refusal(code::limit, "Your machine has all the bots that it may. Finish a game first.");
  }
  std::string token = services().new_token();
  services().bots.hire(token, *member.info.level->known());
  bot_shares_.emplace_back(quota);
  context_.places[token] = this;
  member.token = std::move(token);
  member.info.presence = Presence::here;
}

void Table::dismiss(const Member& bot) {
  services().bots.dismiss(bot.token);
  if (!bot_shares_.empty()) bot_shares_.pop_back();
}

void Table::remove(const Session& host, Seat seat) {
  require_host(host, "remove a player");
  if (seat >= std::ssize(seating().seats) || seating().seats[seat].token.empty()) {
    throw Refusal(code::no_seat, "Nobody is in that seat.");
  }
  Member& member = record_.seating.seats[seat];
  if (phase() == Phase::playing) {
    // Or a host could win by throwing out the opponent.
    if (!member.is_away() || now() < overdue_at(member)) {
      throw Refusal(code::illegal,
                    fmt::format("During play, only somebody who has been away for {} seconds can "
                                "be removed.",
                                services().settings.return_seconds));
    }
    match_->take({Step::Kind::quit, seat});
  }
  release(member, LeaveReason::removed);
  store_and_announce();
  review();
}

void Table::chat(Session& session, const std::string& text) {
  const reply::Chat line{session.name, session.seat, checked_chat(text)};
  // Counted by the table, so that coming back on a new connection resets nothing.
  const bool allowed = session.seat ? seat_chat_[*session.seat].take(now())
                                    : session.chat.take(now()) && spectator_chat_.take(now());
  if (!allowed) {
    throw Refusal(code::too_fast, "That is a lot of chat. Wait a moment.");
  }
  broadcast(line);
}

void Table::point_to_rematch(const std::string& code) {
  rematch_ = code;
  announce();
}

// Nobody stands in for a host who has not had the time to come back after a restart.
const Member* Table::host() const { return seating().host(!waiting_until_); }

void Table::require_host(const Session& session, const char* to) const {
  if (host() == nullptr || host()->session != &session) {
    throw Refusal(code::not_host, std::string("Only the table's host can ") + to + ".");
  }
}

void Table::close(LeaveReason reason) {
  if (phase() == Phase::playing) match_->stop();
  record_.seating.for_each_member([&](Member& member) { release(member, reason); });
  for (Session* watcher : std::exchange(record_.seating.watchers, {})) detach(*watcher, reason);
  services().store.remove_table(id_);
  review_alarm_.cancel();
  announce_alarm_.cancel();
  closed_ = true;
  context_.on_change(*this);
}

reply::TableRow Table::row() const {
  reply::TableRow row{
      record_.code, record_.game(),         phase(),
      {},           seating().free_seats(), static_cast<int>(seating().watchers.size())};
  for (const Member& member : seating().seats) row.players.push_back(member.info.name);
  return row;
}

reply::Table Table::description() const {
  const TableOptions& options = table_options(record_.setup);
  reply::Table table{.match = record_.code,
                     .phase = phase(),
                     .seats = {},
                     .host = {},
                     .watchers = static_cast<int>(seating().watchers.size()),
                     .ranked = record_.ranked,
                     .turn_seconds = options.turn_seconds,
                     .pace = options.pace,
                     .rematch = rematch_,
                     .start = record_.opening.view};
  for (const Member& member : seating().seats) {
    table.seats.push_back(member.info);
    if (member.is_away()) table.seats.back().presence = Presence::away;
  }
  if (const Member* member = host()) {
    table.host = member->session != nullptr ? member->session->name : member->info.name;
  }
  return table;
}

void Table::broadcast(const ServerMessage& message) {
  const auto line = context_.outbox.keep(encode(message));
  seating().for_each_session([&](Session& session) { context_.outbox.send(session, line); });
}

void Table::announce() {
  announce_alarm_.cancel();
  broadcast(description());
  context_.on_change(*this);
}

// A crowd arriving would otherwise cost a message to each for each.
void Table::announce_soon() {
  if (!announce_alarm_.is_set()) announce_alarm_.set_in(std::chrono::seconds(1));
}

void Table::store_and_announce() {
  record_.seating.settle_owner();
  services().store.put_table(id_, record_.text());
  announce();
}

}  // namespace parlor::server
