#include "server/tournaments/schedule.hpp"

#include <algorithm>

#include "server/tournaments/swiss.hpp"

namespace parlor::server {
namespace {

bool takes_part(Schedule::Part part) { return part <= Schedule::Part::resting; }

}  // namespace

bool Fixture::seats(int entrant) const {
  const auto seat = static_cast<Seat>(std::ranges::find(entrants, entrant) - entrants.begin());
  return !table.empty() && !absent.contains(seat);
}

void Fixture::walk_over() {
  const int last = static_cast<int>(entrants.size()) - absent.size() + 1;
  for (Seat seat = 0; seat < std::ssize(entrants); ++seat) {
    places.push_back(absent.contains(seat) ? last : 1);
  }
}

Schedule::Schedule(const Terms& terms, int entrants)
    : terms_(terms), scores_(entrants), engaged_(entrants) {}

void Schedule::add_entrant() {
  scores_.add_entrant();
  engaged_.push_back(0);
}

void Schedule::put(const Fixture& fixture) {
  last_number_ = std::max(last_number_, fixture.number);
  if (fixture.round > round_) bye_.reset();
  if (fixture.entrants.size() == 1) bye_ = fixture.entrants[0];
  round_ = std::max(round_, fixture.round);
  std::vector<Placing> placings;
  for (Seat seat = 0; seat < std::ssize(fixture.entrants); ++seat) {
    const int entrant = fixture.entrants[seat];
    int& engagement = engaged_.at(entrant);
    if (!fixture.is_over()) {
      engagement = fixture.number;
      continue;
    }
    if (engagement == fixture.number) engagement = 0;
    placings.push_back({entrant, fixture.places.at(seat), fixture.absent.contains(seat)});
  }
  if (!fixture.is_over()) return void(open_[fixture.number] = fixture);
  placings.size() == 1 ? scores_.add_bye(placings[0].entrant) : scores_.add_game(placings);
  ++games_over_;
  open_.erase(int{fixture.number});
}

const Fixture* Schedule::fixture_of(int entrant) const {
  return engaged_[entrant] == 0 ? nullptr : &open_.at(engaged_[entrant]);
}

bool Schedule::is_past_half_way() const {
  if (terms_.format == Format::league) return 2 * games_over_ > league_games();
  return 2 * round_ > terms_.rounds;
}

bool Schedule::is_over() const {
  return open_.empty() && (terms_.format == Format::league ? games_over_ == league_games()
                                                           : round_ == terms_.rounds);
}

std::vector<Fixture> Schedule::plan(const std::vector<Part>& parts) {
  std::vector<Fixture> made;
  terms_.format == Format::league ? plan_league(parts, made) : plan_swiss(parts, made);
  return made;
}

void Schedule::plan_swiss(const std::vector<Part>& parts, std::vector<Fixture>& made) {
  if (!open_.empty() || is_over() || std::ranges::contains(parts, Part::resting)) return;
  std::vector<bool> field(parts.size());
  std::ranges::transform(parts, field.begin(), takes_part);
  const SwissRound pairing = pair_swiss(scores_, field, terms_.table_size);
  const Fixture blank{.round = round_ + 1, .game = game_at(round_)};
  for (const auto& table : pairing.tables) {
    Fixture fixture = blank;
    fixture.entrants = table;
    make(std::move(fixture), made);
  }
  if (!pairing.bye) return;
  Fixture bye = blank;
  bye.entrants = {*pairing.bye};
  bye.walk_over();
  make(std::move(bye), made);
}

void Schedule::plan_league(const std::vector<Part>& parts, std::vector<Fixture>& made) {
  std::vector<int> idle;
  for (int entrant = 0; entrant < scores_.size(); ++entrant) {
    if (parts[entrant] == Part::left) give_walk_overs(entrant, parts, made);
    if (parts[entrant] == Part::ready && engaged_[entrant] == 0) idle.push_back(entrant);
  }
  // Those who have played least choose first, and take their earliest game that is still to play.
  std::ranges::stable_sort(idle, {}, [&](int entrant) { return scores_.played(entrant); });
  for (const int one : idle) {
    if (engaged_[one] != 0) continue;
    std::optional<std::tuple<int, int, int>> best;
    for (const int other : idle) {
      if (other == one || engaged_[other] != 0) continue;
      const std::tuple slot(scores_.meetings(one, other), circle_round(one, other), other);
      if (std::get<0>(slot) < terms_.rounds && (!best || slot < *best)) best = slot;
    }
    if (best) make(league_fixture(one, std::get<2>(*best)), made);
  }
  // Those who are out may come back for as long as anything else is left to play.
  if (!open_.empty() || std::ranges::contains(parts, Part::resting)) return;
  for (int entrant = 0; entrant < scores_.size(); ++entrant) {
    if (parts[entrant] == Part::out) give_walk_overs(entrant, parts, made);
  }
}

void Schedule::give_walk_overs(int absentee, const std::vector<Part>& parts,
                               std::vector<Fixture>& made) {
  const bool has_none_left = scores_.played(absentee) == terms_.rounds * (scores_.size() - 1);
  if (has_none_left || engaged_[absentee] != 0) return;
  for (int other = 0; other < scores_.size(); ++other) {
    while (other != absentee && scores_.meetings(absentee, other) < terms_.rounds) {
      Fixture fixture = league_fixture(absentee, other);
      for (const Seat seat : {0, 1}) {
        if (!takes_part(parts[fixture.entrants[seat]])) fixture.absent.add(seat);
      }
      fixture.walk_over();
      make(std::move(fixture), made);
    }
  }
}

// In which round of the circle method the two would meet. Going by it leaves nobody idle for long.
int Schedule::circle_round(int one, int other) const {
  const int circle = (scores_.size() - 1) | 1;
  const auto [low, high] = std::minmax(one, other);
  return (low + (high == circle ? low : high)) % circle;
}

Fixture Schedule::league_fixture(int one, int other) const {
  const int met = scores_.meetings(one, other);
  const auto [low, high] = std::minmax(one, other);
  return {
      .round = met + 1,
      .game = game_at(circle_round(one, other) + met),
      .entrants = (low + high + met) % 2 == 1 ? std::vector{low, high} : std::vector{high, low}};
}

AnyGame Schedule::game_at(int turn) const {
  return terms_.game.value_or(all_games[turn % all_games.size()]);
}

void Schedule::make(Fixture fixture, std::vector<Fixture>& made) {
  fixture.number = last_number_ + 1;
  put(fixture);
  made.push_back(std::move(fixture));
}

}  // namespace parlor::server
