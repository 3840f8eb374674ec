// What a server may send.
#pragma once

#include "protocol/client_messages.hpp"
#include "protocol/narration.hpp"
#include "protocol/state.hpp"

namespace parlor {

enum class Phase : std::uint8_t { waiting, playing, finished };
// A `reserved` seat waits for the player named in a loaded game or a rematch.
enum class Presence : std::uint8_t { open, reserved, here, away, left };
enum class LeaveReason : std::uint8_t { quit, removed, saved, closed };

template <>
inline constexpr std::array<std::string_view, 3> json::words<Phase>{"waiting", "playing",
                                                                    "finished"};
template <>
inline constexpr std::array<std::string_view, 5> json::words<Presence>{"open", "reserved", "here",
                                                                       "away", "left"};
template <>
inline constexpr std::array<std::string_view, 4> json::words<LeaveReason>{"quit", "removed",
                                                                          "saved", "closed"};

}  // namespace parlor

namespace parlor::reply {

struct Challenge {
  static constexpr std::string_view type = "challenge";
  std::string nonce;
  std::string fingerprint;
  std::string server;  // What it calls itself.
  bool password = false;
  std::string page{};  // The version of the web page that it serves.

  static void fields(auto& f, auto& m) {
    f.optional("page", m.page, a_word);
    f("nonce", m.nonce, a_word);
    f("fingerprint", m.fingerprint, a_word);
    f("server", m.server, a_word);
    f("password", m.password);
  }
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = protocol_version;
  std::string token;      // Empty where a key brings the client back.
  std::string name;       // What the server calls this client.
  std::string server;     // What it calls itself.
  bool rejoined = false;  // The token held a place, and `joined` follows.

  static void fields(auto& f, auto& m) {
    f("protocol", m.protocol);
    f("token", m.token, a_word);
    f.optional("name", m.name, a_word);
    f.optional("server", m.server, a_word);
    f.optional("rejoined", m.rejoined);
  }
};

struct Joined {
  static constexpr std::string_view type = "joined";
  std::string match;
  std::optional<Seat> seat;

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("seat", m.seat, json::a_seat);
  }
};

// This client is no longer at the table, or in the tournament.
struct Left {
  static constexpr std::string_view type = "left";
  std::string match;
  LeaveReason reason = LeaveReason::quit;

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("reason", m.reason);
  }
};

struct SeatInfo {
  Presence presence = Presence::open;
  std::string name{};
  bool bot = false;
  std::optional<json::Word<Level>> level{};  // For a bot that the server runs.

  static void fields(auto& f, auto& m) {
    f("presence", m.presence);
    f("name", m.name, a_word);
    f.optional("bot", m.bot);
    f.optional("level", m.level, a_word);
  }
};

// Who is at a table. It follows `joined`, and comes again whenever it changes.
struct Table {
  static constexpr std::string_view type = "table";
  std::string match;
  Phase phase = Phase::waiting;
  std::vector<SeatInfo> seats;
  std::string host;  // The name that the host's `welcome` gave. Empty if there is none.
  int watchers = 0;
  bool ranked = true;
  double turn_seconds = 0;
  double pace = 1;
  std::string rules{};                    // The game's own options, in words.
  bool one_device = false;                // All its people share a keyboard, and may pause at will.
  int games_before = 0;                   // In this run of rematches.
  std::vector<int> score{};               // Wins in those, by seat. Empty if there were none.
  std::optional<std::string> rematch;     // The next table, once somebody has asked for it.
  std::vector<std::string> spectators{};  // The first twenty.
  bool starts_itself = false;             // As soon as every seat is taken.
  std::optional<std::string> tournament{};  // The code of the one whose game this is.
  AnyView start;                            // The position that play begins from.

  AnyGame game() const { return all_games[start.index()]; }

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("phase", m.phase);
    f("seats", m.seats, one_a_seat);
    f.seats_are(m.seats.size());
    f("host", m.host, a_word);
    f("watchers", m.watchers, json::a_count);
    f("ranked", m.ranked);
    f("turn_seconds", m.turn_seconds, json::within(TableOptions::turn_seconds_range));
    f("pace", m.pace, json::within(TableOptions::pace_range));
    f.optional("rules", m.rules, a_word);
    f.optional("one_device", m.one_device);
    f.optional("games_before", m.games_before, json::a_count);
    f.optional("score", m.score, {.value = json::a_count.value, .size = {0, max_seats}});
    f.optional("rematch", m.rematch, a_match_code);
    f.optional("spectators", m.spectators, a_page);
    f.optional("starts_itself", m.starts_itself);
    f.optional("tournament", m.tournament, a_match_code);
    f.per_game(m.start, [](auto& g, auto& view) { g("start", view); });
  }
};

// The clock has stopped, started, or been cut short for a player who is away.
struct Clock {
  static constexpr std::string_view type = "clock";
  bool paused = false;
  std::optional<int> deadline_ms;
  std::optional<Seat> paused_by{};  // Nothing if it only waits for players to come back.

  static void fields(auto& f, auto& m) {
    f("paused", m.paused);
    f("deadline_ms", m.deadline_ms, a_wait_ms);
    f.optional("paused_by", m.paused_by, json::a_seat);
  }
};

struct Chat {
  static constexpr std::string_view type = "chat";
  std::string from;
  std::optional<Seat> seat;
  std::string text;

  static void fields(auto& f, auto& m) {
    f("from", m.from, a_word);
    f("seat", m.seat, json::a_seat);
    f("text", m.text, a_sentence);
  }
};

struct TableRow {
  std::string match;
  json::Word<AnyGame> game;
  json::Word<Phase> phase = Phase::waiting;
  std::vector<std::string> players;  // Empty for an open seat.
  int free_seats = 0;                // Open or reserved.
  int watchers = 0;
  std::vector<std::string> held_for{};  // One name for each reserved seat.
  std::optional<double> turn_seconds{};
  std::optional<double> pace{};
  std::optional<bool> ranked{};
  std::string rules{};  // The game's own options, in words.

  // Whether this version can sit at the table, or watch it.
  bool is_known() const {
    return game.known() && phase.known() &&
           players_of(*game.known()).contains(static_cast<int>(players.size()));
  }

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("game", m.game, a_word);
    f("phase", m.phase, a_word);
    f("players", m.players, any_seats);
    f("free_seats", m.free_seats, json::within(any_seats.size));
    f("watchers", m.watchers, json::a_count);
    f.optional("held_for", m.held_for, any_seats);
    f.optional("turn_seconds", m.turn_seconds, json::a_count);
    f.optional("pace", m.pace, json::a_count);
    f.optional("ranked", m.ranked);
    f.optional("rules", m.rules, a_word);
  }
};

// Tables with a free seat come first, then the newest.
struct Tables : Rows<TableRow> {
  static constexpr std::string_view type = "tables";
};

struct Standing {
  int rank = 0;
  std::string name;
  int won = 0;
  int played = 0;
  double win_percent = 0;

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("won", m.won, json::a_count);
    f("played", m.played, json::a_count);
    f("win_percent", m.win_percent, json::within({0, 100}));
    f.optional("rank", m.rank, json::a_count);
  }
};

struct Leaderboard : Rows<Standing> {
  static constexpr std::string_view type = "leaderboard";
  AnyGame game;
  std::optional<Standing> you;

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    Rows::fields(f, m);
    f.optional("you", m.you);
  }
};

// A finished match. It is also the first line of a replay file.
struct Replay {
  static constexpr std::string_view type = "replay";
  static constexpr int format_version = 1;
  int version = format_version;
  std::int64_t id = 0;
  std::string match;
  AnyGame game;
  std::vector<std::string> players;
  PlacedResult result;
  std::int64_t finished_at = 0;  // Seconds since 1970.
  int frames = 1;
  int rules_version = 1;
  std::optional<int> page_frames{};  // In an answer: how many follow.

  static void fields(auto& f, auto& m) {
    f("version", m.version);
    f("id", m.id);
    f("match", m.match, a_match_code);
    f("game", m.game);
    f("players", m.players, one_a_seat);
    f("result", m.result);
    f("finished_at", m.finished_at);
    f("frames", m.frames, json::within({1, max_match_seq + 2}));
    f.optional("rules_version", m.rules_version, json::a_count);
    f.optional("page_frames", m.page_frames, a_page_size);
  }
};

// The same in a list, where it may be of a game or a size that this version cannot play back.
struct HistoryRow {
  static constexpr std::string_view type = Replay::type;
  int version = 0;
  std::int64_t id = 0;
  std::string match;
  json::Word<AnyGame> game;
  std::vector<std::string> players;
  struct OpenResult {
    std::vector<int> winners;
    std::string reason;
    std::vector<int> places;
    std::vector<int> counts_for;

    static void fields(auto& f, auto& m) {
      f("winners", m.winners, any_seats);
      f("reason", m.reason, a_word);
      f.optional("places", m.places, any_seats);
      f.optional("counts_for", m.counts_for, any_seats);
    }
  } result;
  std::int64_t finished_at = 0;
  int frames = 1;

  // Nothing if this version cannot play it back.
  std::optional<Replay> known() const;

  static void fields(auto& f, auto& m) {
    f("version", m.version);
    f("id", m.id);
    f("match", m.match, a_match_code);
    f("game", m.game, a_word);
    f("players", m.players, any_seats);
    f("result", m.result);
    f("finished_at", m.finished_at);
    f("frames", m.frames, json::a_count);
  }
};

struct History : Rows<HistoryRow> {
  static constexpr std::string_view type = "history";
  int damaged = 0;  // Rows of this page that are left out, as the server cannot read them.

  static void fields(auto& f, auto& m) {
    Rows::fields(f, m);
    f.optional("damaged", m.damaged, a_page_size);
  }
};

struct Saved {
  static constexpr std::string_view type = "saved";
  std::string csv;
  std::int64_t saved_at = 0;           // Seconds since 1970.
  std::vector<std::string> players{};  // In a list.

  static void fields(auto& f, auto& m) {
    f("csv", m.csv, json::sized({0, max_save_bytes}));
    f.optional("saved_at", m.saved_at);
    f.optional("players", m.players, any_seats);
  }
};

// The newest ten.
struct Saves {
  static constexpr std::string_view type = "saves";
  std::vector<Saved> rows;

  static void fields(auto& f, auto& m) { f("rows", m.rows, a_page); }
};

// The server's owner has given this client another name.
struct Renamed {
  static constexpr std::string_view type = "renamed";
  std::string name;

  static void fields(auto& f, auto& m) { f("name", m.name, a_word); }
};

struct Pong : request::NoFields {
  static constexpr std::string_view type = "pong";
};

struct AddDevice {
  static constexpr std::string_view type = "add_device";
  std::string share;
  int seconds = 0;  // For which the code works.

  static void fields(auto& f, auto& m) {
    f("share", m.share, a_word);
    f("seconds", m.seconds, json::a_count);
  }
};

struct Coded {
  std::string code;
  std::string message;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_word);
    f("message", m.message, a_sentence);
  }
};

// A refusal. Nothing has changed.
struct Error : Coded {
  static constexpr std::string_view type = "error";
  std::optional<std::string> request{};  // The type of the message that is refused, if it has one.

  static void fields(auto& f, auto& m) {
    Coded::fields(f, m);
    f.optional("request", m.request, a_word);
  }
};

// News about the server itself.
struct Notice : Coded {
  static constexpr std::string_view type = "notice";
};

}  // namespace parlor::reply

namespace parlor {

using ServerMessage =
    std::variant<reply::State, reply::Welcome, reply::Joined, reply::Left, reply::Table,
                 reply::Clock, reply::Chat, reply::Tables, reply::Leaderboard, reply::History,
                 reply::Replay, reply::Frame, reply::Saved, reply::Saves, reply::Status,
                 reply::Hosting, reply::Challenge, reply::AddDevice, reply::Roster, reply::Renamed,
                 reply::Narration, reply::Games, reply::Pong, reply::Error, reply::Notice,
                 reply::People, reply::LobbyChat, reply::Invited, reply::Entrance, reply::Ratings,
                 reply::Rated, reply::Player, reply::Tonight, reply::Tournament, reply::Tournaments,
                 reply::TournamentGames, reply::StandingsCsv, reply::Waiting>;

}  // namespace parlor
