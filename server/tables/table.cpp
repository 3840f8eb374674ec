// People coming to a table and going. table_play.cpp has the part of the class that runs its match.
#include "server/tables/table.hpp"

#include "protocol/text.hpp"
#include "server/people/names.hpp"
#include "server/store/store.hpp"

namespace parlor::server {

Table::Table(TableContext& context, MatchId id, TableRecord record,
             const std::shared_ptr<AddressQuota>& opened_from)
    : context_(context),
      id_(id),
      record_(std::move(record)),
      quota_use_(opened_from),
      audience_(context.outbox, record_.seating),
      absences_(services().settings, record_.seating),
      bots_(services(), opened_from),
      review_alarm_(services().scheduler, [this] { review(); }),
      announce_alarm_(services().scheduler, [this] { announce(); }),
      waiting_alarm_(services().scheduler, [this] { tell_who_is_awaited(); }) {
  if (phase() != Phase::waiting) {
    begin_match(services().store.journal().read(id_));
    if (match_->over() != (phase() == Phase::finished)) {
      if (!match_->over()) match_->stop();
      throw std::runtime_error("its moves do not lead to where it stood");
    }
  }
  if (seating().awaited()) absences_.restart(now());
  record_.seating.for_each_member([&](Member& member) {
    if (!member.token.empty()) index(member);
  });
}

void Table::sit(Session& session, std::optional<Seat> seat) {
  if (session.table == this) detach(session, std::nullopt);  // A spectator until now.
  Member& member = seat ? record_.seating.seats[*seat] : record_.seating.watching_host;
  // A save counts only if it is played on by those who saved it.
  const bool stands_in =
      !member.is_reserved() || member.info.bot != session.bot || member.is_server_bot();
  if (record_.is_from_save() && seat && stands_in) record_.fair_start = false;
  member = {.info = {Presence::here, session.name, session.bot},
            .token = session.token,
            .wins = member.is_reserved() ? member.wins : 0,
            .session = &session};
  index(member);
  attach(session, seat);
  store_and_announce();
  start_if_full();
}

void Table::watch(Session& session) {
  attach(session, std::nullopt);
  introduce(session);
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
  is_news ? announce() : introduce(session);
  review();
  bring_up_to_date(session);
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
  if (member == nullptr || (has_seen_the_end && member->is_client())) {
    return leave(session, std::nullopt);
  }
  detach(session, std::nullopt);
  if (member->is_client()) announce();
  review();
}

void Table::introduce(Session& session) {
  if (session.narrated && !match_) context_.outbox.send_line(session, narration(false));
  context_.outbox.send(session, record_.message(host()));
}

void Table::bring_up_to_date(Session& session) {
  if (!match_) return;
  if (session.narrated) context_.outbox.send_line(session, narration(false));
  context_.outbox.send_line(session, match_->current_state());
  audience_.repeat_rated(session);
  if (const auto clock = match_->clock(); clock.paused && !match_->over()) {
    context_.outbox.send(session, clock);
  }
}

void Table::seat_bot(Seat seat, Level level) {
  Member bot = new_bot(level, [&](const std::string& name) { return seating().has_name(name); });
  bots_.hire(bot);
  index(bot);
  record_.seating.seats[seat] = std::move(bot);
  if (record_.is_from_save()) record_.fair_start = false;
  store_and_announce();
  start_if_full();
}

void Table::hire_reserved_bots() {
  try {
    for (Member& member : record_.seating.seats) {
      if (bots_.lacks(member)) hire(member);
    }
  } catch (const Refusal&) {
    for (Member& member : record_.seating.seats) release(member, std::nullopt);
    throw;
  }
}

void Table::hire(Member& member) {
  const bool is_new = member.token.empty();
  bots_.hire(member);
  member.has_failed = false;
  if (is_new) index(member);
}

// Bots are hired only while somebody attends. False if one is wanted and cannot be had.
bool Table::review_bots() {
  if (phase() == Phase::finished) return true;
  const bool attended = seating().attended();
  bool complete = true;
  bool is_news = false;
  for (Member& member : record_.seating.seats) {
    if (!attended) bots_.dismiss(member);
    if (!attended || !bots_.lacks(member)) continue;
    const bool was_missing = member.has_failed || member.token.empty();
    try {
      hire(member);
      is_news |= was_missing;
    } catch (const Refusal& refusal) {
      complete = false;
      if (std::exchange(member.has_failed, true)) continue;
      is_news = true;
      audience_.tell(
          reply::Notice{{std::string(refusal.code()),
                         member.info.name + " cannot come back yet. " + refusal.what()}});
    }
  }
  if (is_news) store_and_announce();
  return complete;
}

void Table::bot_failed(const std::string& token) {
  Member& member = *record_.seating.find(token);
  if (phase() == Phase::waiting) return vacate(*seating().seat_of(member));
  member.has_failed = true;
  announce();
  review();
}

void Table::expel(Member& member) {
  if (const auto seat = seating().seat_of(member); seat && phase() == Phase::playing) {
    match_->take({Step::Kind::quit, *seat});
  }
  if (member.is_reserved()) member = {};
  release(member, LeaveReason::removed);
  store_and_announce();
  review();
}

void Table::bar(const Session& session) {
  constexpr std::size_t most_kept = 64;
  auto& barred = record_.barred;
  barred.push_back(name_key(session.name));
  if (!session.key.empty()) barred.push_back(session.key);
  if (barred.size() > most_kept) barred.erase(barred.begin(), barred.end() - most_kept);
}

void Table::relabel(const std::string& token, const std::string& new_token,
                    const std::string& name) {
  Member& member = *record_.seating.find(token);
  if (seating().host_token == token) record_.seating.host_token = new_token;
  unindex(member);
  member.token = new_token;
  member.info.name = name;
  index(member);
  store_and_announce();
}

void Table::rename_unlisted(const std::string& from, const std::string& to) {
  for (Member& member : record_.seating.seats) {
    const bool is_listed = member.is_client() && !record_.is_private;
    if (is_listed || member.is_server_bot() || name_key(member.info.name) != name_key(from))
      continue;
    member.info.name = to;
    if (auto& token = member.expected_token) token = token_after_rename(*token, from, to);
    store_and_announce();
  }
}

void Table::index(const Member& member) {
  context_.by_token[member.token] = this;
  if (member.is_client() && !record_.is_private)
    context_.by_name.emplace(name_key(member.info.name), this);
}

void Table::unindex(const Member& member) {
  context_.by_token.erase(member.token);
  if (!member.is_client()) return;
  const auto [first, last] = context_.by_name.equal_range(name_key(member.info.name));
  const auto own =
      std::find_if(first, last, [&](const auto& entry) { return entry.second == this; });
  if (own != last) context_.by_name.erase(own);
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
  bots_.dismiss(member);
  unindex(member);
  member.token.clear();
  if (phase() != Phase::waiting) {
    member.info.presence = Presence::left;
    member.has_failed = false;
    if (record_.paused_by == seating().seat_of(member)) record_.paused_by.reset();
  } else if (record_.is_from_save() && !member.is_server_bot()) {
    member.info.presence = Presence::reserved;
  } else {
    member = {};
  }
}

void Table::point_to_rematch(const std::string& code) {
  record_.rematch = code;
  store_and_announce();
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

// A hosted game waits for the next hosting while the server runs on for private ones.
bool Table::is_out_of_reach() const {
  if (context_.halted || held_) return true;
  if (record_.is_private || !services().settings.on_demand || services().lan.is_open())
    return false;
  bool owner_is_here = false;
  seating().for_each_session([&](const Session& one) { owner_is_here |= one.is_owner; });
  return !owner_is_here;
}

void Table::review() {
  if (closed_) return;
  const bool was_frozen = std::exchange(frozen_, is_out_of_reach());
  if (was_frozen || frozen_) absences_.restart(now());
  if (!frozen_) {
    if (absences_.update(now(), phase())) announce();  // The host may have a deputy now.
    record_.seating.for_each_member([&](Member& member) {
      if (!absences_.may_lapse(member, phase()) || !absences_.is_overdue(member, now())) return;
      release(member, std::nullopt);
      store_and_announce();
    });
  }

  // Others wait for a tournament's table, so its players cannot stop it for long.
  std::optional<TimePoint> pause_ends;
  if (record_.tournament && record_.paused_by) {
    pause_ends = paused_at_ + from_seconds(services().settings.return_seconds);
    if (*pause_ends <= now()) return pause(std::nullopt);
  }

  const bool has_its_bots = review_bots();
  const bool wanted = seating().awaited() || (match_ && !seating().watchers.empty()) ||
                      (seating().plays_itself_out() && phase() != Phase::finished);
  if (phase() == Phase::playing) {
    if (!wanted) return match_->take(Step::early_end(Step::Kind::ended));
    const bool held = frozen_ || !has_its_bots || absences_.gathering() || !seating().attended();
    if (match_->set_attendance({held, record_.paused_by, seating().hurried()})) {
      audience_.tell(match_->clock());
    }
    if (absences_.has_expired(now())) {
      return match_->take(
          Step::early_end(Step::Kind::expired, seating().where(&Member::is_missed)));
    }
  }
  if (!wanted) return close(LeaveReason::closed);
  if (!has_its_bots) return review_alarm_.set_in(std::chrono::seconds(1));
  const auto next = frozen_ ? std::nullopt : absences_.next(phase());
  review_alarm_.set_or_cancel(pause_ends ? std::min(*pause_ends, next.value_or(*pause_ends))
                                         : next);
}

void Table::announce() {
  announce_alarm_.cancel();
  const Audience::Narrate narrate = [this] { return narration(false); };
  audience_.tell(record_.message(host()), match_ ? nullptr : narrate);
  context_.on_change(*this);
}

// A crowd arriving would otherwise cost a message to each for each.
void Table::announce_soon() {
  if (!announce_alarm_.is_set()) announce_alarm_.set_in(std::chrono::seconds(1));
}

void Table::store_and_announce() {
  record_.seating.settle_host();
  services().store.put_table(id_, record_.text());
  announce();
}

bool is_in_a_game(const Session& session) {
  return session.seat && session.table->phase() == Phase::playing &&
         !session.table->member_at(*session.seat).is_out;
}

}  // namespace parlor::server
