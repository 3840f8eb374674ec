// All that is known of one tournament. The keys are stored.
#pragma once

#include "protocol/server_messages.hpp"
#include "protocol/text.hpp"
#include "server/people/session.hpp"
#include "server/services.hpp"
#include "server/tournaments/schedule.hpp"

namespace parlor::server {

struct Entrant {
  reply::SeatInfo info;
  std::string token{};  // Empty for one of the server's bots, and after leaving.
  bool is_out = false;
  std::string key = name_key(info.name);
  Session* session = nullptr;
  TimePoint away_since{};
  TimePoint rests_until{};

  bool is_server_bot() const { return info.level.has_value(); }
  bool has_left() const { return info.presence == Presence::left; }
  bool is_away() const { return !is_server_bot() && session == nullptr; }

  static void fields(auto& f, auto& m) {
    json::flatten(f, m.info);
    f("token", m.token);
    f("out", m.is_out);
  }
};

struct TournamentRecord {
  std::int64_t id = 0;
  std::string code;
  request::CreateTournament terms;
  std::string organiser;
  std::string organiser_token;  // Empty if only the server's owner runs it.
  std::int64_t opened_at = 0;
  TournamentPhase phase = TournamentPhase::waiting;
  bool paused = false;
  bool stopped = false;
  std::vector<std::string> removed{};  // The keys of the names that the organiser has put out.

  // Those that follow are stored apart.
  std::vector<Entrant> entrants{};
  std::optional<Schedule> schedule{};    // From the start.
  std::vector<Duration> game_lengths{};  // The latest, to tell how long the rest will take.

  // Throws a Refusal if no such tournament can be played.
  void check_terms(const Services& services) const;
  // For as many as have entered.
  Schedule::Terms schedule_terms() const;
  AnySetup setup_for(const AnyGame& game, int players) const;
  bool plays(const AnyGame& game) const {
    return terms.game == mixed_games || terms.game == name_of(game);
  }
  bool is_ranked() const;
  // Why nobody more may enter, if that is so.
  std::optional<std::string> why_closed() const;
  std::optional<int> entrant_called(const std::string& name) const;
  // Returns the entrant who had the name, if any did.
  std::optional<int> rename(const std::string& from, const std::string& to);

  static void fields(auto& f, auto& m) {
    f("code", m.code);
    json::flatten(f, m.terms);
    f("organiser", m.organiser);
    f("organiser_token", m.organiser_token);
    f("opened_at", m.opened_at);
    f("phase", m.phase);
    f("paused", m.paused);
    f("stopped", m.stopped);
    f("removed", m.removed);
  }
};

}  // namespace parlor::server
