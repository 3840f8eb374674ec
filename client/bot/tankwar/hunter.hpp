// Chooses the chart that fits a rival.
#pragma once

#include "client/bot/tankwar/chart.hpp"

namespace parlor::tankwar::ai {

// Those that last in a crowd are those that dodge. The one opponent of a duel may dodge or search,
// so it has a chart for each, and follows the one that has foreseen more of their moves.
class Hunter {
 public:
  // Sends for the charts that this game needs.
  Hunter(const View& view, Seat seat);

  // The prospect after each move of tank 0 against tank 1, if a chart covers them. In a duel it
  // learns from their move since the turn before.
  std::optional<PerAction<float>> rate_moves(const View& pair);

 private:
  // What one turn's move will tell.
  struct Forecast {
    int turn = 0;
    Pose them;
    PerAction<float> evidence;
  };

  void learn(const View& pair);

  std::array<std::shared_future<Chart>, 2> for_dodgers_;  // On the other colour, and on ours.
  std::shared_future<Chart> for_searcher_;
  std::optional<Forecast> forecast_;
  float evidence_ = 0;  // The log of the odds that they search.
};

}  // namespace parlor::tankwar::ai
