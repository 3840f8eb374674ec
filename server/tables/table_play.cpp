#include <algorithm>

#include <fmt/format.h>

#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/records/leaderboards.hpp"
#include "server/saves/save_file.hpp"
#include "server/store/store.hpp"
#include "server/tables/table.hpp"

namespace parlor::server {
namespace {

std::optional<TimePoint> earlier(std::optional<TimePoint> a, std::optional<TimePoint> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

std::string names_of(const Seating& seating, auto chosen) {
  std::string names;
  for (const Member& member : seating.seats) {
    if (chosen(*seating.seat_of(member))) names += (names.empty() ? "" : ", ") + member.info.name;
  }
  return names;
}

}  // namespace

void Table::require_phase(Phase wanted) const {
  if (phase() == wanted) return;
  if (phase() == Phase::playing) throw Refusal(code::not_ready, "The game has begun.");
  throw Refusal(code::not_playing,
                phase() == Phase::waiting ? "The game has not begun." : "The game is over.");
}

void Table::start(const Session& host) {
  require_host(host, "start the game");
  require_phase(Phase::waiting);
  if (seating().free_seats() > 0) {
    throw Refusal(code::not_ready, "Every seat must be taken first. Wait, or add a bot.");
  }
  if (!record_.save_digest.empty()) {
    const auto ticket = services().store.find_save(record_.save_digest);
    record_.ranked = record_.ranked && ticket && ticket->ranked;
    // An unranked try leaves a ranked save for those whose it is.
    if (ticket && ticket->ranked == record_.ranked) services().store.use_save(*ticket);
  }
  record_.phase = Phase::playing;
  waiting_until_.reset();
  begin_match({});
  store_and_announce();
  publish(match_->current_state());
  review();
  log::info(fmt::format("{}: {} begins for {}", record_.code, title_of(record_.game()),
                        names_of(seating(), [](Seat) { return true; })));
}

void Table::begin_match(std::string_view steps) {
  const TableOptions& options = table_options(record_.setup);
  match_.emplace(Match::Terms{id_, record_.code, from_seconds(options.turn_seconds), options.pace},
                 record_.opening, steps, services().store.journal(), services().scheduler,
                 [this](std::string_view state, TimePoint time) {
                   context_.turns.count(time);
                   publish(state);
                   if (match_->over()) finish();
                 });
}

void Table::recover() {
  if (phase() != Phase::waiting) {
    const std::string steps = services().store.journal().read(id_);
    // The history was pruned while the players sat over the result.
    if (phase() == Phase::finished && steps.empty()) return close(LeaveReason::closed);
    begin_match(steps);
    if (match_->over() != (phase() == Phase::finished)) {
      if (!match_->over()) match_->stop();
      throw std::runtime_error("its moves do not lead to where it stood");
    }
  }
  record_.seating.for_each_member([&](Member& member) {
    member.away_since = now();
    if (member.token.empty()) return;
    context_.places[member.token] = this;
    if (!member.is_ours() || phase() == Phase::finished) return;
    try {
      services().bots.hire(member.token, *member.info.level->known());
    } catch (const Refusal& refusal) {  // Its turns time out, as anyone's would.
      log::warn(refusal.what());
    }
  });
  waiting_until_ = now() + from_seconds(services().settings.return_seconds);
  context_.on_change(*this);
  review();
}

void Table::command(Session& session, Step::Kind kind, std::optional<int> seq,
                    const json::Node& message) {
  const bool quits = kind == Step::Kind::quit;
  // A quit that answers an old state was meant for the game, even if that has ended since.
  const auto in_play = [&] {
    return phase() == Phase::playing || (match_ && seq && *seq != match_->engine().seq());
  };
  if (quits && (!session.seat || !in_play())) return leave(session, LeaveReason::quit);
  if (!session.seat) throw Refusal(code::not_seated, "Spectators cannot play.");
  if (!match_) require_phase(Phase::playing);

  match_->command({kind, *session.seat}, seq, message);
  if (quits && phase() == Phase::playing) leave(session, LeaveReason::quit);
}

void Table::end(const Session& host) {
  require_host(host, "end the game");
  if (phase() == Phase::waiting) return close(LeaveReason::closed);
  require_phase(Phase::playing);
  match_->take(
      {.kind = Step::Kind::ended, .stopped_by = host.seat ? Seats::only(*host.seat) : Seats{}});
}

void Table::save(Session& host) {
  require_host(host, "save the game");
  require_phase(Phase::playing);
  SavedGame game{record_.setup, match_->engine().view(), {}};
  for (const Member& member : seating().seats) game.seats.push_back(member.info);
  const reply::Saved saved{write_save(game), services().unix_time()};
  services().store.add_save(save_digest(game), record_.ranked, name_key(host.name), saved);
  context_.outbox.send(host, saved);
  close(LeaveReason::saved);
  log::info(record_.code + ": saved by " + host.name);
}

void Table::publish(std::string_view state) {
  const auto line = context_.outbox.keep(state);
  seating().for_each_session([&](Session& session) {
    // Each state is whole, so a spectator who cannot keep up may skip to the latest.
    session.missed_states = !session.seat && !match_->over() && session.congested();
    if (!session.missed_states) context_.outbox.send(session, line);
  });
}

void Table::catch_up(Session& session) {
  if (std::exchange(session.missed_states, false)) bring_up_to_date(session);
}

void Table::bring_up_to_date(Session& session) {
  if (!match_) return;
  context_.outbox.send_line(session, match_->current_state());
  if (const auto clock = match_->clock(); clock.paused && !match_->over()) {
    context_.outbox.send(session, clock);
  }
}

void Table::finish() {
  record_.phase = Phase::finished;
  write_history(match_->stop());
  record_.seating.for_each_member([&](Member& member) {
    member.away_since = now();
    if (member.is_ours()) dismiss(member);
  });
  services().store.put_table(id_, record_.text());
  context_.on_change(*this);
  review_alarm_.set(now());  // Not at once: our caller may still need the table.
}

void Table::write_history(std::size_t step_bytes) {
  const PlacedResult& result = *match_->engine().result();
  reply::Replay summary{.match = record_.code,
                        .game = record_.game(),
                        .players = {},
                        .result = result,
                        .finished_at = services().unix_time(),
                        .frames = match_->engine().seq() + 1};
  MatchResult match{record_.setup, {}, result, record_.ranked, false, summary.finished_at};
  for (const Member& member : seating().seats) {
    summary.players.push_back(member.info.name);
    match.seats.push_back(member.info);
  }
  const auto replay = services().store.add_to_history(id_, std::move(summary),
                                                      json::to_text(record_.opening), step_bytes);
  context_.results.add(match, new_stamp(services()), replay);
  context_.leaderboards.on_result(match);

  const auto winners =
      names_of(seating(), [&](Seat seat) { return result.winners.contains(seat); });
  log::info(fmt::format("{}: {} wins ({})", record_.code, winners.empty() ? "nobody" : winners,
                        result.reason));
}

void Table::review() {
  if (closed_) return;
  const bool all_back =
      std::ranges::none_of(seating().seats, &Member::is_away) && !seating().patron.is_away();
  if (waiting_until_ && (all_back || now() >= *waiting_until_)) {
    waiting_until_.reset();
    if (!all_back) announce();  // The host may have a deputy now.
  }
  auto next = earlier(waiting_until_, release_absent());

  const bool wanted = seating().awaited() || (match_ && !seating().watchers.empty());
  if (phase() == Phase::playing && !wanted) return match_->take({Step::Kind::ended});
  if (!wanted) return close(LeaveReason::closed);
  if (phase() == Phase::playing) {
    const auto expiry = review_clock();
    if (expiry && *expiry <= now()) return match_->take({Step::Kind::expired});
    next = earlier(next, expiry);
  }
  review_alarm_.set_or_cancel(next);
}

// Returns when the next one is due. A seat is held for as long as its match goes on.
std::optional<TimePoint> Table::release_absent() {
  std::optional<TimePoint> next;
  bool changed = false;
  record_.seating.for_each_member([&](Member& member) {
    if (!member.is_away() || (phase() == Phase::playing && seating().seat_of(member))) return;
    const TimePoint due = overdue_at(member);
    if (due > now()) {
      next = earlier(next, due);
    } else {
      release(member, std::nullopt);
      changed = true;
    }
  });
  if (changed) store_and_announce();
  return next;
}

// Returns when the match expires, if nobody attends it.
std::optional<TimePoint> Table::review_clock() {
  const bool attended = seating().attended();
  if (match_->set_paused(!attended || waiting_until_ || context_.halted))
    broadcast(match_->clock());
  if (attended || context_.halted) {
    unattended_since_.reset();
    return std::nullopt;
  }
  if (!unattended_since_) unattended_since_ = now();
  return *unattended_since_ + from_seconds(services().settings.abandon_seconds);
}

}  // namespace parlor::server
