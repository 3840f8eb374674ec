#include "server/tournaments/tournaments.hpp"

#include <format>

#include "server/random_code.hpp"
#include "server/store/store.hpp"
#include "server/tables/host_requests.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace parlor::server {
namespace {

bool is_unfinished(const Tournament& tournament) {
  return tournament.phase() != TournamentPhase::finished;
}

void require_organiser(const Tournament& tournament, const Session& session) {
  if (tournament.is_organiser(session) || session.is_owner) return;
  throw Refusal(code::not_host, "Only the tournament's organiser can do that.");
}

void require_phase(const Tournament& tournament, TournamentPhase wanted) {
  if (tournament.phase() == wanted) return;
  throw Refusal(code::not_ready, wanted == TournamentPhase::waiting
                                     ? "The tournament has begun."
                                     : "The tournament has not begun.");
}

void require_open(const TournamentRecord& record) {
  if (const auto why = record.why_closed()) throw Refusal(code::no_seat, *why);
}

int entrant_named(const Tournament& tournament, const std::string& name) {
  const auto number = tournament.record().entrant_called(std::string(trimmed(name)));
  if (number && !tournament.record().entrants[*number].has_left()) return *number;
  throw Refusal(code::no_match, "Nobody called " + printable(name) + " is in the tournament.");
}

}  // namespace

bool is_competing(const Session& session) {
  const Tournament* tournament = session.tournament;
  return tournament != nullptr && tournament->phase() == TournamentPhase::running &&
         tournament->entrant_with(session.token);
}

Tournaments::Tournaments(const Services& services, Outbox& outbox, Tables& tables,
                         std::function<void()> on_change)
    : context_{services, outbox, tables, TournamentStore(services.store.database()),
               std::move(on_change)} {
  const auto lately = services.unix_time() - Tournament::afterglow / std::chrono::seconds(1);
  for (auto& record : context_.store.load(lately)) all_.emplace_front(context_, std::move(record));
}

Tournament* Tournaments::with_code(const std::string& code) {
  const auto found = std::ranges::find_if(all_, [wanted = plain_code(code)](const Tournament& one) {
    return !one.closed() && one.record().code == wanted;
  });
  return found == all_.end() ? nullptr : &*found;
}

// One that is not finished, or else the newest.
Tournament* Tournaments::with_token(const std::string& token) {
  Tournament* found = nullptr;
  for (Tournament& one : all_) {
    if (one.closed() || token.empty()) continue;
    if (one.record().organiser_token != token && !one.entrant_with(token)) continue;
    if (is_unfinished(one)) return &one;
    if (found == nullptr) found = &one;
  }
  return found;
}

bool Tournaments::has_code(const std::string& code) {
  return with_code(code) != nullptr || context_.store.has_code(plain_code(code));
}

Tournament& Tournaments::unfinished(const std::string& code) {
  Tournament* tournament = with_code(code);
  if (tournament != nullptr && is_unfinished(*tournament)) return *tournament;
  if (tournament == nullptr) archived(code);
  throw Refusal(code::no_seat, "That tournament is over.");
}

reply::Tournament Tournaments::archived(const std::string& code) {
  if (auto found = context_.store.archived(plain_code(code))) return std::move(*found);
  throw Refusal(code::no_match, "There is no tournament with that code.");
}

void Tournaments::require_no_other(const Session& session, const Tournament* wanted) {
  const Tournament* own = with_token(session.token);
  if (own == nullptr || own == wanted || !is_unfinished(*own)) return;
  throw Refusal(code::in_tournament,
                "You are in tournament " + own->record().code + ". Leave it first.");
}

void Tournaments::turn_to(Session& session, Tournament& tournament) {
  if (session.tournament != nullptr && session.tournament != &tournament) {
    session.tournament->unfollow(session);
  }
  tournament.follow(session);
  tournament.tell(session);
}

void Tournaments::create(Session& session, const request::CreateTournament& request) {
  constexpr int most_at_once = 64;
  constexpr std::size_t most_with_finished = 1000;
  require_no_other(session, nullptr);
  if (std::ranges::count_if(all_, is_unfinished) >= most_at_once + int{session.is_owner} * 64 ||
      all_.size() >= most_with_finished) {
    throw Refusal(code::limit, "The server has all the tournaments that it can take. Join one.");
  }
  const Services& services = context_.services;
  TournamentRecord record{.code = context_.tables.new_code(),
                          .terms = request,
                          .organiser = session.takes_name() ? session.name : "the host",
                          .organiser_token = session.takes_name() ? session.token : "",
                          .opened_at = services.unix_time()};
  record.check_terms(services);
  record.id = context_.store.new_id();
  context_.store.put(record);
  turn_to(session, all_.emplace_front(context_, std::move(record)));
  context_.on_change();
}

void Tournaments::join(Session& session, const std::string& code) {
  Tournament& tournament = unfinished(code);
  require_no_other(session, &tournament);
  if (!session.takes_name()) {
    throw Refusal(code::illegal, "A tournament is entered under a name, not in private.");
  }
  if (!tournament.entrant_with(session.token)) {
    const TournamentRecord& record = tournament.record();
    // A name with no key comes back like this, if its token is lost.
    const auto number = record.entrant_called(session.name);
    if (!number || record.entrants[*number].has_left()) require_open(record);
    if (std::ranges::contains(record.removed, name_key(session.name))) {
      throw Refusal(code::barred, "The organiser has removed you from that tournament.");
    }
    if (number &&
        (!record.entrants[*number].is_away() || tournament.table_of(*number) != nullptr)) {
      throw Refusal(code::name_taken,
                    "Somebody called " + session.name + " is in that tournament already.");
    }
    tournament.enter({Presence::here, session.name, session.bot}, session.token);
  }
  turn_to(session, tournament);
}

void Tournaments::watch(Session& session, const std::string& code) {
  Tournament* tournament = with_code(code);
  if (tournament == nullptr) return context_.outbox.send(session, archived(code));
  if (!is_unfinished(*tournament)) return tournament->tell(session);
  require_no_other(session, tournament);
  turn_to(session, *tournament);
}

void Tournaments::leave(Session& session) {
  Tournament* tournament = session.tournament;
  if (tournament == nullptr) throw Refusal(code::not_at_table, "You are not in a tournament.");
  tournament->unfollow(session);
  if (with_token(session.token) == tournament) expel(session.token);
  context_.outbox.send(session, reply::Left{tournament->record().code, LeaveReason::quit});
}

void Tournaments::expel(const std::string& token) {
  while (Tournament* tournament = with_token(token)) {
    if (const auto entrant = tournament->entrant_with(token)) tournament->withdraw(*entrant);
    if (tournament->record().organiser_token == token) tournament->hand_over();
  }
}

void Tournaments::organise(Session& session, const request::Organise& request) {
  Tournament& tournament = unfinished(request.code);
  require_organiser(tournament, session);
  switch (request.action) {
    case OrganiserAction::start:
      require_phase(tournament, TournamentPhase::waiting);
      if (tournament.record().entrants.size() < 2) {
        throw Refusal(code::not_ready, "A tournament needs two entrants. Wait, or add a bot.");
      }
      tournament.start();
      break;
    case OrganiserAction::pause:
    case OrganiserAction::resume:
      require_phase(tournament, TournamentPhase::running);
      tournament.set_paused(request.action == OrganiserAction::pause);
      break;
    case OrganiserAction::stop:
      tournament.stop();
      break;
    case OrganiserAction::set_rounds:
      require_phase(tournament, TournamentPhase::waiting);
      if (!request.rounds) throw Refusal(code::bad_message, "set_rounds needs `rounds`.");
      tournament.set_rounds(*request.rounds);
      break;
    case OrganiserAction::end_game: {
      Table* table = tournament.table_of(entrant_named(tournament, request.name));
      if (table == nullptr) throw Refusal(code::not_playing, "They are not playing just now.");
      end_for(session, *table);
      break;
    }
    case OrganiserAction::remove:
      tournament.remove(entrant_named(tournament, request.name), session);
      return tournament.tell(session);
    case OrganiserAction::add_bot:
      add_bot(tournament, session, request.level);
      return tournament.tell(session);
  }
  if (tournament.closed()) {
    if (!tournament.is_organiser(session)) {
      context_.outbox.send(session, reply::Left{tournament.record().code, LeaveReason::closed});
    }
  } else if (session.tournament != &tournament || request.action == OrganiserAction::end_game) {
    tournament.tell(session);
  }
}

void Tournaments::add_bot(Tournament& tournament, const Session& asker, Level level) {
  constexpr int most_for_a_guest = 16;
  const TournamentRecord& record = tournament.record();
  require_open(record);
  const int most = std::min(context_.services.settings.max_bots,
                            asker.is_owner ? max_entrants : most_for_a_guest);
  if (std::ranges::count_if(record.entrants, &Entrant::is_server_bot) >= most) {
    throw Refusal(code::limit, std::format("You may add {} of the server's bots.", most));
  }
  reply::SeatInfo bot = new_bot(level, [&](const std::string& name) {
                          return record.entrant_called(name).has_value();
                        }).info;
  bot.presence = Presence::here;
  tournament.enter(bot, "");
}

bool Tournaments::start(Session& session) {
  const bool is_for_table = session.table != nullptr && session.table->phase() == Phase::waiting;
  if (session.tournament == nullptr || is_for_table) return false;
  organise(session, {.code = session.tournament->record().code, .action = OrganiserAction::start});
  return true;
}

bool Tournaments::end_game(const Session& session) {
  Table* table = session.table;
  if (table == nullptr || !table->record().tournament || table->phase() != Phase::playing) {
    return false;
  }
  require_organiser(unfinished(*table->record().tournament), session);
  end_for(session, *table);
  return true;
}

reply::Tournaments Tournaments::page(const request::Page& page) {
  reply::Tournaments list{{0, page.offset}};
  for (const Tournament& one : all_) {
    if (!is_unfinished(one)) continue;
    if (list.total++ >= page.offset && std::ssize(list.rows) < page.count) {
      list.rows.push_back(list_row(one.record()));
    }
  }
  context_.store.list_archived(list, std::max(0, page.offset - list.total), page.count);
  return list;
}

reply::TournamentGames Tournaments::games(request::TournamentGames request) {
  if (!has_code(request.code)) archived(request.code);
  request.code = plain_code(request.code);
  return context_.store.games(request);
}

reply::StandingsCsv Tournaments::csv(const std::string& code) {
  const Tournament* tournament = with_code(code);
  return {plain_code(code),
          standings_csv(tournament != nullptr ? TournamentReport(tournament->record()).whole()
                                              : archived(code))};
}

std::optional<reply::SeatInfo> Tournaments::holder_of(const std::string& token) {
  const Tournament* tournament = with_token(token);
  if (tournament == nullptr) return std::nullopt;
  const auto entrant = tournament->entrant_with(token);
  return entrant ? tournament->record().entrants[*entrant].info
                 : reply::SeatInfo{.name = tournament->record().organiser};
}

void Tournaments::come_back(Session& session) {
  if (Tournament* tournament = with_token(session.token)) turn_to(session, *tournament);
}

void Tournaments::rename(const std::string& from, const std::string& to) {
  context_.store.rename(from, to);
  for (Tournament& one : all_) {
    if (!one.closed()) one.rename(from, to);
  }
}

void Tournaments::on_result(const FinishedMatch& match, std::int64_t replay) {
  if (Tournament* tournament = with_code(match.tournament.value_or(""))) {
    tournament->on_result(match, replay);
  }
}

void Tournaments::review_all() {
  for (Tournament& one : all_) {
    if (!one.closed()) one.review_soon();
  }
}

}  // namespace parlor::server
