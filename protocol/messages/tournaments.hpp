// Opening a tournament, running it, and how it stands.
#pragma once

#include "protocol/messages/basics.hpp"

namespace parlor {

enum class Format : std::uint8_t { league, swiss };
enum class TournamentPhase : std::uint8_t { waiting, running, finished };
// One who is `out` has missed a game, and sits out until they are back.
enum class EntrantStatus : std::uint8_t { here, playing, away, out, left };
enum class OrganiserAction : std::uint8_t {
  start,
  pause,
  resume,
  stop,
  remove,
  add_bot,
  end_game,
  set_rounds
};

template <>
inline constexpr std::array<std::string_view, 2> json::words<Format>{"league", "swiss"};
template <>
inline constexpr std::array<std::string_view, 3> json::words<TournamentPhase>{"waiting", "running",
                                                                              "finished"};
template <>
inline constexpr std::array<std::string_view, 5> json::words<EntrantStatus>{"here", "playing",
                                                                            "away", "out", "left"};
template <>
inline constexpr std::array<std::string_view, 8> json::words<OrganiserAction>{
    "start", "pause", "resume", "stop", "remove", "add_bot", "end_game", "set_rounds"};

inline constexpr Range tournament_rounds{1, 50};
inline constexpr int max_entrants = 2000;
inline constexpr int max_league_entrants = 200;
inline constexpr std::string_view mixed_games = "mixed";

// The options of `create`, for every game at once. No two games use one key.
struct AllOptions {
  TableOptions table{};
  tankwar::Options tankwar{};
  chutes::Options chutes{};
  zapper::Options zapper{};

  AnySetup setup_for(const AnyGame& game) const {
    return std::visit(Overloaded{[&](TankWar) { return AnySetup(Setup<TankWar>{table, tankwar}); },
                                 [&](Chutes) { return AnySetup(Setup<Chutes>{table, chutes}); },
                                 [&](Zapper) { return AnySetup(Setup<Zapper>{table, zapper}); }},
                      game);
  }

  static void fields(auto& f, auto& m) {
    json::flatten(f, m.table);
    json::flatten(f, m.tankwar);
    json::flatten(f, m.chutes);
    json::flatten(f, m.zapper);
  }
};

}  // namespace parlor

namespace parlor::request {

// The organiser plays only if they then `join`.
struct CreateTournament {
  static constexpr std::string_view type = "create_tournament";
  std::string game;  // Or "mixed".
  Format format = Format::league;
  std::optional<int> rounds{};  // Left out, a Swiss has enough to find a winner.
  AllOptions options{};

  static void fields(auto& f, auto& m) {
    f("game", m.game, a_word);
    f.optional("format", m.format);
    f.optional("rounds", m.rounds, json::within(tournament_rounds));
    f.optional("options", m.options);
  }
};

// From the organiser or the server's owner.
struct Organise {
  static constexpr std::string_view type = "organise";
  std::string code;
  OrganiserAction action = OrganiserAction::start;
  std::string name{};  // Whom to remove, or whose game to end.
  Level level = Level::normal;
  std::optional<int> rounds{};

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_word);
    f("action", m.action);
    f.optional("name", m.name, a_word);
    f.optional("level", m.level);
    f.optional("rounds", m.rounds, json::within(tournament_rounds));
  }
};

// Withdraws from it, and stops following it. Answered by `left`.
struct LeaveTournament : NoFields {
  static constexpr std::string_view type = "leave_tournament";
};

// Keeps a page of `tournaments` coming, until a count of 0.
struct Tournaments : Page {
  static constexpr std::string_view type = "tournaments";
};

struct TournamentGames : Page {
  static constexpr std::string_view type = "tournament_games";
  std::string code;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_word);
    Page::fields(f, m);
  }
};

struct StandingsCsv {
  static constexpr std::string_view type = "standings_csv";
  std::string code;

  static void fields(auto& f, auto& m) { f("code", m.code, a_word); }
};

}  // namespace parlor::request

namespace parlor::reply {

struct EntrantRow {
  std::string name;
  int rank = 0;
  double points = 0;
  int played = 0;
  double tiebreak = 0;  // The points of their opponents, weighted by the score against each.
  int wins = 0;
  int byes = 0;
  bool bot = false;
  json::Word<EntrantStatus> status = EntrantStatus::here;
  std::string why{};  // What sets them above the next row, if that has the same points.

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("rank", m.rank, json::a_count);
    f("points", m.points, json::a_count);
    f("played", m.played, json::a_count);
    f("tiebreak", m.tiebreak, json::a_count);
    f("wins", m.wins, json::a_count);
    f("byes", m.byes, json::a_count);
    f("bot", m.bot);
    f("status", m.status, a_word);
    f.optional("why", m.why, a_word);
  }
};

struct TournamentRow {
  std::string code;
  json::Word<TournamentPhase> phase = TournamentPhase::waiting;
  std::string game{};
  json::Word<Format> format = Format::league;
  std::string title{};  // As in "Tank War league".
  std::string organiser{};
  int entrants = 0;
  bool can_join = false;
  std::string progress{};  // As in "Round 2 of 4", or "Ada is the champion".
  std::int64_t opened_at = 0;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_match_code);
    f("phase", m.phase, a_word);
    f("game", m.game, a_word);
    f("format", m.format, a_word);
    f("title", m.title, a_word);
    f("organiser", m.organiser, a_word);
    f("entrants", m.entrants, json::a_count);
    f("can_join", m.can_join);
    f("progress", m.progress, a_sentence);
    f("opened_at", m.opened_at);
  }
};

// Those that have not finished come first, then the newest.
struct Tournaments : Rows<TournamentRow> {
  static constexpr std::string_view type = "tournaments";
};

struct TournamentGame {
  int round = 0;  // In a league, which meeting of the pair it is.
  json::Word<AnyGame> game;
  std::vector<std::string> players;
  std::string match{};  // Its table's code, while it is being played.
  std::string text{};   // As in "Ada beat Bob", or "Cy had a bye".
  std::optional<std::int64_t> replay{};

  static void fields(auto& f, auto& m) {
    f("round", m.round, json::a_count);
    f("game", m.game, a_word);
    f("players", m.players, any_seats);
    f("match", m.match, a_match_code);
    f("text", m.text, a_sentence);
    f("replay", m.replay);
  }
};

// Those that are over, newest first.
struct TournamentGames : Rows<TournamentGame> {
  static constexpr std::string_view type = "tournament_games";
  std::string code;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_match_code);
    Rows::fields(f, m);
  }
};

struct Tournament : TournamentRow {
  static constexpr std::string_view type = "tournament";
  struct You {
    bool organises = false;
    std::optional<EntrantRow> entry{};
    std::string text{};  // What comes next, as in "Next: Tank War against Bob".

    static void fields(auto& f, auto& m) {
      f("organises", m.organises);
      f("entry", m.entry);
      f("text", m.text, a_sentence);
    }
  };
  int rounds = 0;
  std::string terms{};   // Its format and options, in a sentence.
  int minutes_left = 0;  // A guess, for those who have entered so far.
  bool paused = false;
  std::vector<EntrantRow> standings{};  // With over 200 entrants, the first 20.
  std::vector<TournamentGame> live{};   // Up to 20 of the games in play.
  You you{};

  static void fields(auto& f, auto& m) {
    TournamentRow::fields(f, m);
    f("rounds", m.rounds, json::a_count);
    f("terms", m.terms, a_sentence);
    f("minutes_left", m.minutes_left, json::a_count);
    f("paused", m.paused);
    f("standings", m.standings, json::sized({0, max_entrants}));
    f("live", m.live, a_page);
    f("you", m.you);
  }
};

struct StandingsCsv {
  static constexpr std::string_view type = "standings_csv";
  std::string code;
  std::string csv;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_match_code);
    f("csv", m.csv);
  }
};

}  // namespace parlor::reply
