// What a bot is: something that answers a view with a command.
#pragma once

#include <memory>

#include "protocol/client_messages.hpp"

namespace parlor::bot {

// One seat's play for one game. Each game's folder has a make_strategy() that returns one, and a
// human_pause() to wait before each command.
template <class G>
class Strategy {
 public:
  virtual ~Strategy() = default;

  // A chance to do slow work before the clock starts.
  virtual void prepare(const typename G::View& /*start*/, Seat /*seat*/) {}
  // `seat` is one of the view's. The rest of the view may be nonsense from a broken server.
  virtual Command<typename G::Move> decide(const typename G::View& view, Seat seat) = 0;

  // For a baseline that cheats. The arena tells it the other's secret move before it decides.
  virtual void overhear(const typename G::Move& /*move*/) {}
};

template <class G>
using StrategyPtr = std::unique_ptr<Strategy<G>>;
using AnyStrategy = PerGame<StrategyPtr>;

inline bool chance(Random& random, double probability) { return random.fraction() < probability; }

// `choices` must not be empty.
auto pick(Random& random, const auto& choices) {
  return choices[random.between(0, static_cast<int>(choices.size()) - 1)];
}

}  // namespace parlor::bot
