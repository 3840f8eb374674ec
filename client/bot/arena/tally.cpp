#include "client/bot/arena/tally.hpp"

#include <algorithm>
#include <cmath>

namespace parlor::arena {

Tally::Tally(const ArenaPlan& plan)
    : plan_(plan),
      scoreboard_(static_cast<int>(plan.entrants.size())),
      accounts_(plan.entrants.size()) {}

void Tally::add(std::int64_t number, const Fixture& fixture, const GameResult& game) {
  std::vector<Placing> placings;
  std::vector<RatedSeat> rated;
  for (Seat seat = 0; seat < plan_.players; ++seat) {
    placings.push_back({fixture.seats[seat], game.places[seat]});
    rated.push_back({accounts_[fixture.seats[seat]].rating, game.places[seat]});
    add_seat(seat, fixture, game);
  }
  scoreboard_.add_game(placings);
  rate(rated, 0);  // A program's skill does not drift.
  for (Seat seat = 0; seat < plan_.players; ++seat) {
    accounts_[fixture.seats[seat]].rating = rated[seat].rating;
  }
  for (const Failure& failure : game.failures) {
    FailureTally& first = accounts_[fixture.seats[failure.seat]].failures[failure.kind];
    if (++first.count == 1 || (first.replay.empty() && !game.replay.empty())) {
      first = {first.count, number + 1, failure.turn, failure.cause, game.replay};
    }
  }
  // An interrupt can leave gaps, and with them starts that were not played from every seat.
  if (plan_.compare && number == games_) add_to_test(fixture, game);
  ++games_;
}

void Tally::add_seat(Seat seat, const Fixture& fixture, const GameResult& game) {
  const int entrant = fixture.seats[seat];
  Outcomes against;
  int best_rival = max_seats;
  for (Seat other = 0; other < plan_.players; ++other) {
    if (other == seat) continue;
    against.count(game.places[seat], game.places[other]);
    best_rival = std::min(best_rival, game.places[other]);
    if (fixture.seats[other] < entrant) continue;
    HeadToHead& pair = pairs_[{entrant, fixture.seats[other]}];
    pair.count(game.places[seat], game.places[other]);
    pair.turns += game.turns;
    ++pair.endings[game.ending];
  }
  accounts_[entrant].outcomes.count(game.places[seat], best_rival);
  accounts_[entrant].squares += against.score() * against.score();
}

void Tally::add_to_test(const Fixture& fixture, const GameResult& game) {
  const auto place_of = [&](int entrant) {
    return game.places[std::ranges::find(fixture.seats, entrant) - fixture.seats.begin()];
  };
  sample_.count(place_of(0), place_of(1));
  if (sample_.played() == plan_.players) test_.add(std::exchange(sample_, {}).score());
}

void Tally::leave_out(int entrant, const Failure& why) {
  accounts_[entrant].failures[why.kind] = {.cause = why.cause};
}

// Whether their points a game are within two standard errors.
bool Tally::too_close(const Score& one, const Score& other) const {
  if (one.played == 0 || other.played == 0) return false;
  double variance = 0;
  for (const Score& score : {one, other}) {
    // As if it had also won a game and lost one, or a few games alike would look certain.
    const double games = score.played + 2;
    const double mean = (score.points + 1) / games;
    const double spread = (accounts_[score.entrant].squares + 1) / games - mean * mean;
    // Where they met, what one gained the other lost.
    const double met = scoreboard_.meetings(one.entrant, other.entrant);
    variance += spread / score.played * (1 + met / score.played / (plan_.players - 1));
  }
  const double gap = one.points / one.played - other.points / other.played;
  return gap < 1.96 * std::sqrt(variance);
}

std::vector<Standing> Tally::standings() const {
  std::vector<Score> scores = scoreboard_.ranked();
  std::ranges::stable_partition(scores, [](const Score& score) { return score.played > 0; });
  const auto playing = std::ranges::count_if(scores, &Score::played);
  std::vector<Standing> rows;
  for (const Score& score : scores) {
    const Account& account = accounts_[score.entrant];
    if (!rows.empty()) rows.back().close_to_next = too_close(rows.back().score, score);
    // On the scale of Rating::shown(), but its middle, so that the uncertainty lies either side.
    Standing row{score, plan_.entrants[score.entrant].name, account.outcomes,
                 static_cast<int>(std::lround(1000 + 40 * (account.rating.mu - Rating().mu))),
                 static_cast<int>(std::lround(80 * account.rating.sigma))};
    if (score.played == 0) row.score.rank = static_cast<int>(playing) + 1;
    for (const auto& [kind, failures] : account.failures) row.failed += failures.count;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace parlor::arena
