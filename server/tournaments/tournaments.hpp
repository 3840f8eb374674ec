// Every tournament, and what clients ask of them. Each request throws a Refusal, and has then
// changed nothing.
#pragma once

#include <list>

#include "server/tournaments/tournament.hpp"

namespace parlor::server {

class Tournaments {
 public:
  // Takes up those that the store holds. `on_change` is told when page() may have changed.
  Tournaments(const Services& services, Outbox& outbox, Tables& tables,
              std::function<void()> on_change);

  // Whether the code is a tournament's, finished or not.
  bool has_code(const std::string& code);
  void create(Session& session, const request::CreateTournament& request);
  void join(Session& session, const std::string& code);
  void watch(Session& session, const std::string& code);
  void leave(Session& session);
  void organise(Session& session, const request::Organise& request);
  // What `start` and `end` mean to an organiser. False if they are meant for a table.
  bool start(Session& session);
  bool end_game(const Session& session);

  reply::Tournaments page(const request::Page& page);
  reply::TournamentGames games(request::TournamentGames request);
  reply::StandingsCsv csv(const std::string& code);

  // Who holds a part in a tournament by this token, if anybody does.
  std::optional<reply::SeatInfo> holder_of(const std::string& token);
  void come_back(Session& session);
  // Takes their part from them for good.
  void expel(const std::string& token);
  // Nothing may be waiting for a commit.
  void rename(const std::string& from, const std::string& to);
  void on_result(const FinishedMatch& match, std::int64_t replay);
  void review_all();
  // Frees those that have closed. None may be in the middle of a call.
  void bury_closed() { all_.remove_if(std::mem_fn(&Tournament::closed)); }

 private:
  Tournament* with_code(const std::string& code);
  Tournament* with_token(const std::string& token);
  Tournament& unfinished(const std::string& code);
  reply::Tournament archived(const std::string& code);
  void require_no_other(const Session& session, const Tournament* wanted);
  void turn_to(Session& session, Tournament& tournament);
  void add_bot(Tournament& tournament, const Session& asker, Level level);

  TournamentContext context_;
  std::list<Tournament> all_;  // Newest first.
};

// Whether the session's games come from a tournament that is running.
bool is_competing(const Session& session);

}  // namespace parlor::server
