// What those at a table are told, besides its states.
#pragma once

#include "protocol/messages/basics.hpp"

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

inline std::vector<std::string> names_of(const std::vector<SeatInfo>& seats) {
  std::vector<std::string> names;
  names.reserve(seats.size());
  for (const SeatInfo& seat : seats) names.push_back(seat.name);
  return names;
}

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

}  // namespace parlor::reply
