#include "client/bot/tankwar/searchers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "client/bot/strategy.hpp"

namespace parlor::tankwar::ai {
namespace {

constexpr int tree_playouts = 30;
constexpr int flat_playouts = 100;
constexpr int playout_turns = 12;
constexpr int maximin_turns = 3;
constexpr double exploration = 0.7;

// From 0 for a loss to 1 for a win.
double share_of_win(const SearchPosition& position) {
  if (position.fate == Fate::won) return 1;
  if (position.fate == Fate::lost) return 0;
  if (position.fate == Fate::drawn) return 0.5;
  return std::clamp(0.5 + 0.1 * position.lead(), 0.05, 0.95);
}

// Both tanks wander.
double play_out(SearchPosition position, Random& random) {
  // A draw is slow, and one has enough bits for every choice.
  std::uint64_t dice = random.bits();
  const auto wander = [&](Seat seat) {
    const std::vector<Action> moves = moves_on_map(position, seat);
    return moves[std::exchange(dice, dice / moves.size()) % moves.size()];
  };
  for (int turn = 0; turn < playout_turns && position.fate == Fate::open; ++turn) {
    const Action ours = wander(0);
    position.play(ours, wander(1), position);
  }
  return share_of_win(position);
}

// What one tank has seen of its three moves.
class Bandit {
 public:
  void record(Action action, double reward) {
    ++all_tries_;
    ++tries_[action];
    rewards_[action] += reward;
  }

  // UCB1. With no `curiosity` it is the best mean.
  Action choose(double curiosity, Random& random) const {
    return bot::pick(random, cheapest([&](Action action) {
                       const double tries = tries_[action];
                       if (tries == 0) return std::numeric_limits<int>::min();
                       const double doubt = curiosity * std::sqrt(std::log(all_tries_) / tries);
                       return -static_cast<int>(1e6 * (rewards_[action] / tries + doubt));
                     }));
  }

 private:
  int all_tries_ = 0;
  PerAction<int> tries_{};
  PerAction<double> rewards_{};
};

struct TreeNode {
  Bandit ours;
  Bandit theirs;
  PerAction<PerAction<std::unique_ptr<TreeNode>>> children{};
};

// Walks down to a new node, and plays out from there.
double grow(TreeNode& node, SearchPosition& position, Random& random) {
  const Action ours = node.ours.choose(exploration, random);
  const Action theirs = node.theirs.choose(exploration, random);
  position.play(ours, theirs, position);
  std::unique_ptr<TreeNode>& child = node.children[ours][theirs];
  const double reward = child && position.fate == Fate::open ? grow(*child, position, random)
                                                             : play_out(position, random);
  if (!child) child = std::make_unique<TreeNode>();
  node.ours.record(ours, reward);
  node.theirs.record(theirs, 1 - reward);
  return reward;
}

// Stops looking once the answer is known to be no more than `floor`.
double worst_share(const SearchPosition& position, Action ours, int turns, double floor) {
  double worst = 1;
  SearchPosition next;
  for (const Action theirs : all_actions) {
    position.play(ours, theirs, next);
    double best = share_of_win(next);
    if (turns > 1 && next.fate == Fate::open) {
      best = 0;
      for (const Action answer : all_actions) {
        if (best < worst) best = std::max(best, worst_share(next, answer, turns - 1, best));
      }
    }
    worst = std::min(worst, best);
    if (worst <= floor) break;
  }
  return worst;
}

}  // namespace

Action tree_search_move(const SearchPosition& position, Random& random) {
  TreeNode root;
  SearchPosition line;
  for (int playout = 0; playout < tree_playouts; ++playout) {
    line = position;
    grow(root, line, random);
  }
  return root.ours.choose(0, random);
}

Action sampled_move(const SearchPosition& position, Random& random) {
  Bandit moves;
  SearchPosition next;
  for (int playout = 0; playout < flat_playouts; ++playout) {
    const Action ours = all_actions[playout % all_actions.size()];
    position.play(ours, bot::pick(random, moves_on_map(position, 1)), next);
    moves.record(ours, play_out(next, random));
  }
  return moves.choose(0, random);
}

Action maximin_move(const SearchPosition& position, Random& random) {
  return bot::pick(random, cheapest([&](Action ours) {
                     return -static_cast<int>(100 * worst_share(position, ours, maximin_turns, 0));
                   }));
}

}  // namespace parlor::tankwar::ai
