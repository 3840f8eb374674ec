// One tournament as it runs: it seats each game when it is due, takes the results, and tells its
// audience. Whether somebody may do a thing is settled in Tournaments.
#pragma once

#include <set>

#include "server/tables/tables.hpp"
#include "server/tournaments/tournament_store.hpp"

namespace parlor::server {

class TournamentReport;

// What all tournaments share.
struct TournamentContext {
  const Services& services;
  Outbox& outbox;
  Tables& tables;
  TournamentStore store;
  std::function<void()> on_change;
};

class Tournament {
 public:
  // A finished one stays this long for those who come back, and is then looked up in the store.
  static constexpr std::chrono::minutes afterglow{10};

  Tournament(TournamentContext& context, TournamentRecord record);
  Tournament(const Tournament&) = delete;
  Tournament& operator=(const Tournament&) = delete;

  const TournamentRecord& record() const { return record_; }
  TournamentPhase phase() const { return record_.phase; }
  bool closed() const { return closed_; }
  std::optional<int> entrant_with(const std::string& token) const;
  bool is_organiser(const Session& session) const {
    return session.token == record_.organiser_token;
  }

  // Joins the audience, in the part that the session's token has. The caller then tell()s it.
  void follow(Session& session);
  void unfollow(Session& session);
  void tell(Session& session) const;

  // Under a name that has entered before, this takes up that entry.
  void enter(const reply::SeatInfo& who, const std::string& token);
  void withdraw(int entrant);
  // A person who is removed by somebody else may not enter again.
  void remove(int entrant, const Session& by);
  // The organiser gives up the job.
  void hand_over();
  void rename(const std::string& from, const std::string& to);

  void set_rounds(int rounds);
  void start();
  void set_paused(bool paused);
  void stop();
  // Null unless they are playing one of its games.
  Table* table_of(int entrant) const;
  void on_result(const FinishedMatch& match, std::int64_t replay);
  // Soon, rather than at once: the caller may be in the middle of a call to a table.
  void review_soon() { review_alarm_.set(now()); }

 private:
  // A large round is seated, and a large audience told, in slices, so that no other match waits.
  static constexpr Millis between_slices{2};

  TimePoint now() const { return context_.services.scheduler.now(); }
  Duration paced(double seconds) const;
  Duration patience() const { return from_seconds(context_.services.settings.return_seconds); }
  Table* table_at(const Fixture& fixture) const;
  bool can_sit(const Entrant& entrant) const;
  bool is_held() const;

  void review();
  void expire_if_unused();
  void run();
  void plan();
  // False if it must wait.
  bool begin_when_ready(Fixture fixture);
  void open_table(Fixture& fixture);
  void mind_absences(Fixture fixture);
  void set_out(int entrant, bool out);
  void put(const Fixture& fixture, std::optional<std::int64_t> replay = {});
  void finish();
  void close();
  void wake_at(TimePoint time) { wake_ = std::min(wake_.value_or(time), time); }

  void store_and_announce();
  void announce();
  void announce_soon();
  void tell_some();
  void tell(Session& session, const TournamentReport& report) const;

  TournamentContext& context_;
  TournamentRecord record_;
  std::set<Session*> audience_;
  std::set<Session*> untold_;  // Those of them whom the last announcement has yet to reach.
  std::unordered_map<std::string, int> by_token_;
  std::map<int, TimePoint> due_;  // By open fixture: when it is to begin, or began.
  TimePoint last_attended_;
  std::optional<TimePoint> wake_;
  bool held_ = true;  // So that after a restart every wait starts afresh.
  bool closed_ = false;
  Alarm review_alarm_;
  Alarm announce_alarm_;
  Alarm tell_alarm_;
};

}  // namespace parlor::server
