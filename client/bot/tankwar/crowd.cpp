#include "client/bot/tankwar/crowd.hpp"

#include <algorithm>

#include "client/bot/tankwar/position.hpp"

namespace parlor::tankwar::ai {
namespace {

class AnyTableStrategy : public bot::Strategy<TankWar> {
 public:
  explicit AnyTableStrategy(bot::StrategyPtr<TankWar> inner) : inner_(std::move(inner)) {}

  void prepare(const View& start, Seat seat) override { inner_->prepare(start, seat); }
  void overhear(const Move& move) override { inner_->overhear(move); }

  Command<Move> decide(const View& view, Seat seat) override {
    const std::vector<Seat> rivals = rivals_of(view, seat);
    // Only a broken server asks for a move that cannot matter.
    if (view.tanks[seat].out || rivals.empty()) return {Verb::move, {Action::forward}};
    if (rivals.size() == 1) return inner_->decide(pair_view(view, seat, rivals.front()), 0);
    return inner_->decide(view, seat);
  }

 private:
  bot::StrategyPtr<TankWar> inner_;
};

}  // namespace

std::vector<Seat> rivals_of(const View& view, Seat seat) {
  std::vector<Seat> rivals;
  for (const Seat rival : in_play(view).without(Seats::only(seat))) rivals.push_back(rival);
  std::ranges::sort(rivals, {}, [&](Seat rival) {
    return std::pair(distance(view.tanks[seat].pose, view.tanks[rival].pose), rival);
  });
  return rivals;
}

View pair_view(const View& view, Seat seat, Seat rival) {
  View pair = view;
  pair.tanks = {view.tanks[seat], view.tanks[rival]};
  return pair;
}

std::vector<Action> careless_moves(const View& view, Seat seat) {
  std::vector<Action> moves = moves_on_map({pair_view(view, seat, seat)});
  for (const Seat rival : in_play(view).without(Seats::only(seat))) {
    std::erase_if(moves, [&](Action action) {
      return distance(view.tanks[seat].pose.after(action), view.tanks[rival].pose) == 1;
    });
  }
  return moves;
}

bool shrinks_within(int turns, const View& view) {
  const int next = (view.turn / view.shrink_every + 1) * view.shrink_every;
  return shrinks_on(next, view.shrink_every) && next - view.turn <= turns;
}

bot::StrategyPtr<TankWar> for_any_table(bot::StrategyPtr<TankWar> strategy) {
  return std::make_unique<AnyTableStrategy>(std::move(strategy));
}

}  // namespace parlor::tankwar::ai
