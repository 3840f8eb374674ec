// What the results add up to: ratings, a player's page, and the evening so far.
#pragma once

#include "protocol/messages/basics.hpp"

namespace parlor::request {

struct Ratings : Page {
  static constexpr std::string_view type = "ratings";
  AnyGame game;

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    Page::fields(f, m);
  }
};

struct Player {
  static constexpr std::string_view type = "player";
  std::string name;
  AnyGame game;

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("game", m.game);
  }
};

struct Tonight : NoFields {
  static constexpr std::string_view type = "tonight";
};

}  // namespace parlor::request

namespace parlor::reply {

struct RatingRow {
  int rank = 0;
  std::string name;
  double mu = 0;
  double sigma = 0;
  int rating = 0;  // mu - 3 sigma, on the scale that people are shown.
  bool unsure = false;
  int games = 0;
  bool bot = false;

  static void fields(auto& f, auto& m) {
    f("rank", m.rank, json::a_count);
    f("name", m.name, a_word);
    f("mu", m.mu);
    f("sigma", m.sigma);
    f("rating", m.rating);
    f("unsure", m.unsure);
    f("games", m.games, json::a_count);
    f("bot", m.bot);
  }
};

struct Ratings : Rows<RatingRow> {
  static constexpr std::string_view type = "ratings";
  AnyGame game;
  std::optional<RatingRow> you;

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    Rows::fields(f, m);
    f.optional("you", m.you);
  }
};

// Follows a match's last state, if the result has changed a rating or set a best.
struct Rated {
  static constexpr std::string_view type = "rated";
  struct Change {
    Seat seat = 0;
    int before = 0;
    int after = 0;
    bool unsure = false;

    static void fields(auto& f, auto& m) {
      f("seat", m.seat, json::a_seat);
      f("before", m.before);
      f("after", m.after);
      f("unsure", m.unsure);
    }
  };
  std::string match;
  std::vector<Change> changes{};
  std::string new_best{};  // A sentence that begins "New best!", or empty.

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("changes", m.changes, json::sized({0, max_seats}));
    f("new_best", m.new_best, a_word);
  }
};

// How a player has done against one other, or against a level of the server's bots.
struct HeadToHead {
  std::string name;
  bool bot = false;
  int won = 0;
  int drawn = 0;
  int lost = 0;

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("bot", m.bot);
    f("won", m.won, json::a_count);
    f("drawn", m.drawn, json::a_count);
    f("lost", m.lost, json::a_count);
  }
};

struct PastGame {
  std::int64_t result = 0;  // Its number, by which the server's owner can strike it out.
  std::string text;         // As in "Beat Bob", or "2nd of 4, behind Ada".
  std::int64_t finished_at = 0;
  std::optional<std::int64_t> replay{};  // Its id, while the history has it.
  std::optional<int> change{};           // Of the rating.
  bool struck = false;

  static void fields(auto& f, auto& m) {
    f("result", m.result);
    f("text", m.text, a_sentence);
    f("finished_at", m.finished_at);
    f("replay", m.replay);
    f("change", m.change);
    f("struck", m.struck);
  }
};

struct SoloBest {
  int bugs = 0;
  std::string text;  // As in "10 bugs in 14 shots".

  static void fields(auto& f, auto& m) {
    f("bugs", m.bugs, json::a_count);
    f("text", m.text, a_word);
  }
};

// One player in one game.
struct Player {
  static constexpr std::string_view type = "player";
  std::string name;
  AnyGame game;
  std::optional<RatingRow> rating{};
  std::vector<int> chart{};             // The rating over their whole time, oldest first.
  std::vector<HeadToHead> opponents{};  // The most played first.
  std::vector<PastGame> recent{};       // Newest first.
  std::vector<SoloBest> bests{};

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("game", m.game);
    f("rating", m.rating);
    f("chart", m.chart, a_page);
    f("opponents", m.opponents, a_page);
    f("recent", m.recent, a_page);
    f("bests", m.bests, a_page);
  }
};

// The public games since the server was last quiet for six hours.
struct Tonight {
  static constexpr std::string_view type = "tonight";
  struct Row {
    int rank = 0;
    std::string name;
    int won = 0;
    int played = 0;

    static void fields(auto& f, auto& m) {
      f("rank", m.rank, json::a_count);
      f("name", m.name, a_word);
      f("won", m.won, json::a_count);
      f("played", m.played, json::a_count);
    }
  };
  int games = 0;
  std::vector<Row> rows{};            // The twenty with the most wins.
  std::vector<std::string> latest{};  // As in "Ada beat Bob at Tank War". Newest first.

  static void fields(auto& f, auto& m) {
    f("games", m.games, json::a_count);
    f("rows", m.rows, a_page);
    f("latest", m.latest, a_page);
  }
};

}  // namespace parlor::reply
