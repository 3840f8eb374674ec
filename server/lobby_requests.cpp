// Where each request but a hello or a command of a match goes.
#include "protocol/wording/wording.hpp"
#include "server/lobby.hpp"
#include "server/tables/host_requests.hpp"

namespace parlor::server {
namespace {

template <class... Request>
bool is_one_of(const ClientMessage& message) {
  return (std::holds_alternative<Request>(message) || ...);
}

Refusal said_hello() { return {code::bad_message, "You have said hello already."}; }

bool may_ask(Session& session, TimePoint now) {
  const auto& quota = session.quota();
  return session.requests.take(now) && (!quota || quota->requests.take(now));
}

// The limit on new tables covers these.
bool comes_once_a_table(const ClientMessage& message) {
  using namespace request;
  return is_one_of<Create, Load, Rematch, Start, End, Save>(message);
}

}  // namespace

void Lobby::check_allowed(const Session& session, const ClientMessage& message) const {
  using request::Chat, request::Create, request::Invite, request::Load, request::LobbyChat,
      request::PlayNow, request::Rematch;
  if (session.is_screen &&
      !is_one_of<request::Browse, request::Watch, request::People, request::Tournaments,
                 request::TournamentGames, request::LeaveTournament, request::Ratings,
                 request::Leaderboard, request::Tonight, request::Entrance, request::Games,
                 request::Ping>(message)) {
    throw Refusal(code::illegal, "A screen only looks on. Join under a name to do that.");
  }
  if (is_one_of<Chat, LobbyChat, Invite>(message) && people_.mutes.applies_to(session)) {
    throw Refusal(code::muted, "The host has muted you.");
  }
  const auto* join = std::get_if<request::Join>(&message);
  const bool is_for_a_seat = is_one_of<Create, Load, Rematch, Invite, PlayNow>(message) ||
                             (join != nullptr && tables_.with_code(join->match) != nullptr);
  if (is_for_a_seat && is_competing(session)) {
    throw Refusal(code::in_tournament,
                  "Your games come from the tournament. Leave it to play another.");
  }
}

void Lobby::handle(Session& session, const ClientMessage& message) {
  const TimePoint now = services_.scheduler.now();
  if (!comes_once_a_table(message) && !may_ask(session, now)) {
    throw Refusal(code::too_fast, "Too many requests. Wait a moment.");
  }
  check_allowed(session, message);
  const auto answer = [&](const ServerMessage& reply) { outbox_.send(session, reply); };
  // Tables first, since a tournament's code may have to be looked up in the database.
  const auto is_tournament = [&](const std::string& code) {
    return tables_.with_code(code) == nullptr && tournaments_.has_code(code);
  };
  const Table* before = session.table;
  std::visit(
      Overloaded{
          [&](const request::Create& create) { seat_requests_.create(session, create); },
          [&](const request::Load& load) { seat_requests_.load(session, load); },
          [&](const request::Join& join) {
            is_tournament(join.match) ? tournaments_.join(session, join.match)
                                      : seat_requests_.join(session, join);
          },
          [&](const request::Watch& watch) {
            is_tournament(watch.match) ? tournaments_.watch(session, watch.match)
                                       : seat_requests_.watch(session, watch);
          },
          [&](const request::Rematch&) { seat_requests_.rematch(session); },
          [&](const request::Start&) {
            if (!tournaments_.start(session)) start_game(session, saves_);
          },
          [&](const request::End&) {
            if (!tournaments_.end_game(session)) end_game(session);
          },
          [&](const request::Save&) { save_game(session, saves_, services_); },
          [&](const request::AddBot& add) { add_bot(session, add); },
          [&](const request::Remove& remove) { remove_player(session, remove.seat, services_); },
          [&](const request::Chat& chat) {
            table_of(session).audience().chat(session, chat.text, now);
          },
          [&](const request::Pause&) { set_paused(session, true, now); },
          [&](const request::Resume&) { set_paused(session, false, now); },
          [&](const request::Browse& page) { table_list_.start(session, page); },
          [&](const request::People& page) { common_room_.look(session, page); },
          [&](const request::LobbyChat& chat) { common_room_.chat(session, chat.text); },
          [&](const request::Invite& invite) { invitations_.invite(session, invite); },
          [&](const request::Decline& decline) { invitations_.decline(session, decline.match); },
          [&](const request::PlayNow& wish) { invitations_.play_now(session, wish.game); },
          [&](const request::Entrance&) { answer(reply::Entrance{services_.lan.web_address()}); },
          [&](const request::CreateTournament& create) {
            seat_requests_.require_room_for_table(session);
            tournaments_.create(session, create);
          },
          [&](const request::Organise& request) { tournaments_.organise(session, request); },
          [&](const request::LeaveTournament&) { tournaments_.leave(session); },
          [&](const request::Tournaments& page) { tournament_list_.start(session, page); },
          [&](const request::TournamentGames& page) { answer(tournaments_.games(page)); },
          [&](const request::StandingsCsv& request) { answer(tournaments_.csv(request.code)); },
          [&](const request::Ratings& page) { answer(records_.pages.ratings(page, session.name)); },
          [&](const request::Player& who) { answer(records_.pages.player(who, session.is_owner)); },
          [&](const request::Tonight&) { answer(records_.pages.tonight(services_.unix_time())); },
          [&](const request::Leaderboard& page) { records_.leaderboards.ask(session, page); },
          [&](const request::Replay& page) { records_.replays.ask(session, page); },
          [&](const request::History& page) {
            answer(records_.history.page(page, session.is_owner));
          },
          [&](const request::Saves&) { answer(saves_.of(session.name, session.is_owner)); },
          [&](const request::Ping&) { answer(reply::Pong{}); },
          [&](const request::Games&) { answer(game_list()); },
          [&](const request::Status&) { answer(status()); },
          [&](const request::Host& request) { host(session, request); },
          [&](const request::Admin& request) {
            answer(administration_.carry_out(session, request));
          },
          [&](const request::AddDevice& request) {
            answer(people_.new_devices.make_code(session, request));
          },
          [](const request::Hello&) { throw said_hello(); },
          [](const request::Challenge&) { throw said_hello(); },
          [](const request::Answer&) {},  // receive() takes these.
      },
      message);
  if (session.table != nullptr && session.table != before) table_list_.stop(session);
}

}  // namespace parlor::server
