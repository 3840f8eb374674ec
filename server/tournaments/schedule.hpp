// Who meets whom, and when it is all over. It knows nothing of tables, clocks or names.
#pragma once

#include "engine/scoreboard.hpp"
#include "protocol/messages/tournaments.hpp"

namespace parlor::server {

// A game of a tournament, or with one entrant a bye. The keys are stored.
struct Fixture {
  int number = 0;
  int round = 1;  // In a league, which meeting of the pair it is.
  AnyGame game{};
  std::vector<int> entrants{};
  std::string table{};        // Its code, once they have sat down.
  std::vector<int> places{};  // Empty until it is over.
  Seats absent{};

  bool is_over() const { return !places.empty(); }
  // Whether they have a seat at its table.
  bool seats(int entrant) const;
  // Those who are not absent share first place.
  void walk_over();

  static void fields(auto& f, auto& m) {
    f("number", m.number);
    f("round", m.round);
    f("game", m.game);
    f("entrants", m.entrants, json::sized({1, max_seats}));
    f("table", m.table);
    f("places", m.places);
    f("absent", m.absent);
  }
};

class Schedule {
 public:
  struct Terms {
    Format format = Format::league;
    int rounds = 1;
    int table_size = 2;
    std::optional<AnyGame> game{};  // Nothing for each in turn.
  };
  // One who is `resting` has only just played, and one who is `out` is passed over.
  enum class Part : std::uint8_t { ready, resting, out, left };

  Schedule(const Terms& terms, int entrants);
  void add_entrant();

  // Makes the fixtures that can be made now. Byes and walk-overs are over already.
  std::vector<Fixture> plan(const std::vector<Part>& parts);
  // Takes a new fixture, a stored one, or a change to one that is open.
  void put(const Fixture& fixture);

  const std::map<int, Fixture>& open() const { return open_; }
  const Fixture* fixture_of(int entrant) const;
  const Scoreboard& scores() const { return scores_; }
  const Terms& terms() const { return terms_; }
  int round() const { return round_; }
  // Who has it in the latest round.
  std::optional<int> bye() const { return bye_; }
  int games_over() const { return games_over_; }
  int league_games() const { return terms_.rounds * scores_.size() * (scores_.size() - 1) / 2; }
  bool is_past_half_way() const;
  bool is_over() const;

 private:
  void plan_swiss(const std::vector<Part>& parts, std::vector<Fixture>& made);
  void plan_league(const std::vector<Part>& parts, std::vector<Fixture>& made);
  void give_walk_overs(int absentee, const std::vector<Part>& parts, std::vector<Fixture>& made);
  int circle_round(int one, int other) const;
  Fixture league_fixture(int one, int other) const;
  AnyGame game_at(int turn) const;
  void make(Fixture fixture, std::vector<Fixture>& made);

  Terms terms_;
  Scoreboard scores_;
  std::map<int, Fixture> open_;  // By number.
  std::vector<int> engaged_;     // By entrant: the number of their open fixture, or 0.
  int last_number_ = 0;
  int round_ = 0;
  std::optional<int> bye_;
  int games_over_ = 0;
};

}  // namespace parlor::server
