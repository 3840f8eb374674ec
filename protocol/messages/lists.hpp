// The lists of tables, leaderboards, finished matches and saves.
#pragma once

#include "protocol/messages/table.hpp"

namespace parlor::reply {

struct TableRow {
  std::string match;
  json::Word<AnyGame> game;
  json::Word<Phase> phase = Phase::waiting;
  std::vector<std::string> players;  // Empty for a seat that is open, or has been left.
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

}  // namespace parlor::reply
