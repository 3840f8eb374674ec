// Who is in a tournament, and what they are told. tournament_games.cpp has the rest of the class.
#include "server/tournaments/tournament.hpp"

#include <format>

#include "server/log.hpp"
#include "server/people/names.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace parlor::server {

Tournament::Tournament(TournamentContext& context, TournamentRecord record)
    : context_(context),
      record_(std::move(record)),
      last_attended_(now()),
      review_alarm_(context.services.scheduler, [this] { review(); }),
      announce_alarm_(context.services.scheduler, [this] { announce(); }),
      tell_alarm_(context.services.scheduler, [this] { tell_some(); }) {
  for (int number = 0; number < std::ssize(record_.entrants); ++number) {
    if (const auto& token = record_.entrants[number].token; !token.empty())
      by_token_[token] = number;
  }
  review_soon();
}

std::optional<int> Tournament::entrant_with(const std::string& token) const {
  const auto found = by_token_.find(token);
  return found == by_token_.end() ? std::nullopt : std::optional(found->second);
}

void Tournament::follow(Session& session) {
  audience_.insert(&session);
  session.tournament = this;
  const auto entrant = entrant_with(session.token);
  if (!entrant) return;
  record_.entrants[*entrant].session = &session;
  review_soon();
  if (phase() != TournamentPhase::finished) announce_soon();
}

void Tournament::unfollow(Session& session) {
  audience_.erase(&session);
  untold_.erase(&session);
  session.tournament = nullptr;
  if (phase() == TournamentPhase::finished) {
    if (const auto entrant = entrant_with(session.token))
      record_.entrants[*entrant].session = nullptr;
    return;
  }
  last_attended_ = now();
  review_soon();
  if (const auto entrant = entrant_with(session.token)) {
    record_.entrants[*entrant].session = nullptr;
    record_.entrants[*entrant].away_since = now();
    announce_soon();
  }
}

void Tournament::tell(Session& session) const { tell(session, TournamentReport(record_)); }

void Tournament::tell(Session& session, const TournamentReport& report) const {
  context_.outbox.send(session, report.for_one(entrant_with(session.token),
                                               is_organiser(session) || session.is_owner));
}

void Tournament::enter(const reply::SeatInfo& who, const std::string& token) {
  const int number =
      record_.entrant_called(who.name).value_or(static_cast<int>(record_.entrants.size()));
  if (number == std::ssize(record_.entrants)) {
    record_.entrants.emplace_back();
    if (record_.schedule) record_.schedule->add_entrant();
  }
  by_token_.erase(record_.entrants[number].token);
  record_.entrants[number] = {who, token};
  if (!token.empty()) by_token_[token] = number;
  context_.store.put_entrant(record_, number);
  review_soon();
  announce_soon();
}

void Tournament::withdraw(int number) {
  Entrant& entrant = record_.entrants[number];
  const std::string token = std::exchange(entrant.token, {});
  by_token_.erase(token);
  entrant.session = nullptr;
  if (phase() == TournamentPhase::waiting) {
    record_.entrants.erase(record_.entrants.begin() + number);
    for (auto& [other, place] : by_token_) place -= int{place > number};
    context_.store.put_entrants(record_);
  } else {
    if (phase() == TournamentPhase::running) entrant.info.presence = Presence::left;
    context_.store.put_entrant(record_, number);
    if (Table* table = table_of(number)) {
      const auto& seated = record_.schedule->fixture_of(number)->entrants;
      const auto seat = static_cast<Seat>(std::ranges::find(seated, number) - seated.begin());
      if (!table->seating().seats[seat].token.empty()) table->vacate(seat);
    }
  }
  if (phase() == TournamentPhase::finished) return;
  review_soon();
  announce_soon();
}

void Tournament::remove(int number, const Session& by) {
  const Entrant& entrant = record_.entrants[number];
  if (!entrant.info.bot && entrant.token != by.token) record_.removed.push_back(entrant.key);
  context_.store.put(record_);
  if (Session* session = entrant.session; session != nullptr && !is_organiser(*session)) {
    unfollow(*session);
    context_.outbox.send(*session, reply::Left{record_.code, LeaveReason::removed});
  }
  withdraw(number);
}

void Tournament::hand_over() {
  record_.organiser_token.clear();
  if (phase() == TournamentPhase::finished) return context_.store.put(record_);
  const auto heir = std::ranges::find_if(record_.entrants, [](const Entrant& entrant) {
    return !entrant.info.bot && !entrant.has_left();
  });
  if (heir == record_.entrants.end() && phase() == TournamentPhase::waiting) return stop();
  if (heir == record_.entrants.end()) return set_paused(false);
  record_.organiser = heir->info.name;
  record_.organiser_token = heir->token;
  store_and_announce();
}

void Tournament::rename(const std::string& from, const std::string& to) {
  record_.rename(from, to);
  if (const auto entrant = entrant_with(token_of_name(from))) {
    by_token_.erase(token_of_name(from));
    by_token_[token_of_name(to)] = *entrant;
  }
  context_.store.put(record_);
  announce_soon();
}

void Tournament::set_rounds(int rounds) {
  record_.terms.rounds = rounds;
  store_and_announce();
}

void Tournament::start() {
  record_.terms.rounds = record_.schedule_terms().rounds;
  record_.schedule.emplace(record_.schedule_terms(), record_.entrants.size());
  record_.phase = TournamentPhase::running;
  log::info(std::format("{}: the {} begins for {}", record_.code, list_row(record_).title,
                        record_.entrants.size()));
  store_and_announce();
  review_soon();
}

void Tournament::set_paused(bool paused) {
  record_.paused = paused;
  store_and_announce();
  review_soon();
}

void Tournament::stop() {
  std::vector<Table*> in_play;
  if (record_.schedule) {
    for (const auto& [number, fixture] : record_.schedule->open()) {
      if (Table* table = table_at(fixture)) in_play.push_back(table);
    }
  }
  record_.stopped = true;
  if (record_.schedule && record_.schedule->games_over() > 0) {
    finish();
  } else {
    context_.store.remove(record_);
    record_.phase = TournamentPhase::finished;
    for (Session* session : audience_) {
      context_.outbox.send(*session, reply::Left{record_.code, LeaveReason::closed});
    }
    close();
  }
  for (Table* table : in_play) table->match().take(Step::early_end(Step::Kind::ended));
}

void Tournament::finish() {
  record_.phase = TournamentPhase::finished;
  record_.paused = false;
  last_attended_ = now();
  store_and_announce();
  context_.store.archive(record_, context_.services.unix_time());
  log::info(std::format("{}: {}", record_.code, list_row(record_).progress));
  review_soon();
}

void Tournament::close() {
  for (Session* session : std::exchange(audience_, {})) session->tournament = nullptr;
  untold_.clear();
  closed_ = true;
  review_alarm_.cancel();
  announce_alarm_.cancel();
  tell_alarm_.cancel();
  context_.on_change();
}

void Tournament::review() {
  wake_.reset();
  if (phase() == TournamentPhase::running) run();
  if (!closed_) expire_if_unused();
  if (!closed_ && wake_) review_alarm_.set(*wake_);
}

void Tournament::expire_if_unused() {
  const bool is_over = phase() == TournamentPhase::finished;
  const bool is_the_owners = phase() == TournamentPhase::waiting && record_.organiser_token.empty();
  if (!is_over && (!audience_.empty() || is_the_owners || !held_)) return;
  const Duration wait = is_over ? Duration(afterglow)
                        : phase() == TournamentPhase::running
                            ? std::chrono::days(7)  // An evening may go on next week.
                            : from_seconds(context_.services.settings.abandon_seconds);
  if (now() < last_attended_ + wait) return wake_at(last_attended_ + wait);
  is_over ? close() : stop();
}

void Tournament::store_and_announce() {
  context_.store.put(record_);
  announce();
}

void Tournament::announce() {
  announce_alarm_.cancel();
  untold_ = audience_;
  tell_some();
  context_.on_change();
}

void Tournament::tell_some() {
  constexpr int rows_at_a_time = 1000;
  const TournamentReport report(record_);
  const auto tell_if_able = [&](Session& session) {
    // Each message is whole, so one who cannot keep up skips all but the last.
    const bool is_behind = session.congested() && phase() != TournamentPhase::finished;
    is_behind ? announce_alarm_.set_in(std::chrono::seconds(1)) : tell(session, report);
  };
  // For these it may be the answer to a request, which must come before that of the next.
  std::erase_if(untold_, [&](Session* session) {
    const bool organises = is_organiser(*session) || session->is_owner;
    if (organises) tell_if_able(*session);
    return organises;
  });
  for (int rows = 0; rows < rows_at_a_time && !untold_.empty();
       rows += 1 + TournamentReport::rows_for_all(record_)) {
    tell_if_able(*untold_.extract(untold_.begin()).value());
  }
  untold_.empty() ? tell_alarm_.cancel() : tell_alarm_.set_in(between_slices);
}

// The larger the audience and the standings, the longer changes are gathered.
void Tournament::announce_soon() {
  if (announce_alarm_.is_set()) return;
  constexpr std::chrono::microseconds a_row{100};
  announce_alarm_.set_in(a_row * (std::ssize(audience_) * TournamentReport::rows_for_all(record_) +
                                  std::ssize(record_.entrants)));
}

}  // namespace parlor::server
