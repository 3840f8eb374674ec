#include "client/tui/games/chutes/routes.hpp"

#include <climits>
#include <queue>

namespace parlor::tui {
namespace {

constexpr std::array<Point, 4> route_steps{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};

// Nothing is forbidden, only dear, so even the most crowded board gets its routes.
namespace cost {
constexpr int across = 2;
constexpr int along_column = 4;  // A cell is twice as high as it is wide.
constexpr int bend = 9;
constexpr int alongside = 2;
constexpr int pawn_place = 2;
constexpr int crossing = 14;
constexpr int overlap = 300;
constexpr int label = 1000;
}  // namespace cost

class Router {
 public:
  explicit Router(const BoardPlan& plan)
      : plan_(plan),
        area_{0, 0, 10 * plan.tile_size.width, 10 * plan.tile_size.height},
        tolls_(static_cast<std::size_t>(area_.width * area_.height)) {
    for (int number = 1; number <= chutes::last_tile; ++number) {
      const Rect tile = plan.tile(number);
      charge({tile.x, tile.y, number == chutes::last_tile ? 3 : 2, 1}, cost::label, cost::label);
      charge({tile.x, tile.y + 1, 3, 1}, cost::pawn_place, cost::pawn_place);
    }
    for (const auto& jump : plan.jumps) {
      const Point head = plan.head(jump);
      charge(plan.sign(jump), cost::label, cost::label);
      charge({head.x, head.y, 1, 1}, cost::label, cost::label);
      charge({head.x + 1, head.y, 1, 1}, cost::overlap, cost::overlap);
    }
  }

  // Adds a route's cells to what others must pay for, or with a `sign` of -1 takes them off again.
  void lay(const std::vector<Point>& route, int sign) {
    for (std::size_t index = 1; index + 1 < route.size(); ++index) {
      const Point at = route[index];
      const bool level = route[index - 1].y == route[index + 1].y;
      const bool upright = route[index - 1].x == route[index + 1].x;
      charge({at.x, at.y, 1, 1}, sign * (upright ? cost::crossing : cost::overlap),
             sign * (level ? cost::crossing : cost::overlap));
      if (upright) charge({at.x - 1, at.y, 3, 1}, 0, sign * cost::alongside);
    }
  }

  // The cheapest way, by A* over a cell and the direction that it was entered in.
  std::vector<Point> find(const chutes::Jump& jump) const {
    const Point head = plan_.head(jump);
    const Point goal = head + Point{1, 0};
    const Rect sign = plan_.sign(jump);
    std::vector<int> paid(4 * tolls_.size(), INT_MAX);
    std::vector<int> came_from(paid.size(), -1);
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
    const auto reach = [&](Point at, int dir, int price, int from) {
      const int node = 4 * index_of(at) + dir;
      if (price >= paid[node]) return;
      paid[node] = price;
      came_from[node] = from;
      open.emplace(price + cost::across * std::abs(at.x - goal.x) +
                       cost::along_column * std::abs(at.y - goal.y),
                   node);
    };
    // A ladder leaves from the top of its sign and a chute from the bottom.
    for (int x = sign.x; x < sign.right(); ++x) {
      reach({x, jump.is_ladder() ? sign.y : sign.bottom() - 1}, jump.is_ladder() ? 1 : 3, 0, -1);
    }

    while (cell_of(open.top().second) != goal) {
      const int node = open.top().second;
      open.pop();
      const Point at = cell_of(node);
      for (int dir = 0; dir < 4; ++dir) {
        const Point next = at + route_steps[dir];
        if (!area_.contains(next)) continue;
        const int price = dir % 2 == 0 ? cost::across : cost::along_column;
        // A bend lies both ways in its cell.
        const int bend = dir == node % 4 ? 0
                                         : cost::bend + tolls_[index_of(at)][dir % 2] *
                                                            (came_from[node] < 0 ? 0 : 1);
        reach(next, dir,
              paid[node] + price + bend + (next == goal ? 0 : tolls_[index_of(next)][dir % 2]),
              node);
      }
    }
    std::vector<Point> route{head};
    for (int node = open.top().second; node >= 0; node = came_from[node])
      route.push_back(cell_of(node));
    std::ranges::reverse(route);
    return route;
  }

 private:
  int index_of(Point at) const { return at.y * area_.width + at.x; }
  Point cell_of(int node) const { return {node / 4 % area_.width, node / 4 / area_.width}; }

  void charge(Rect cells, int level, int upright) {
    for (int y = cells.y; y < cells.bottom(); ++y) {
      for (int x = cells.x; x < cells.right(); ++x) {
        if (!area_.contains({x, y})) continue;
        tolls_[index_of({x, y})][0] += level;
        tolls_[index_of({x, y})][1] += upright;
      }
    }
  }

  const BoardPlan& plan_;
  Rect area_;
  std::vector<std::array<int, 2>> tolls_;  // For passing through a cell level, and upright.
};

}  // namespace

BoardPlan::BoardPlan(std::vector<chutes::Jump> all_jumps, Size tile_cells)
    : jumps(std::move(all_jumps)), tile_size(tile_cells), routes(jumps.size()) {
  // Laying each again, with all the others in place, undoes the bad luck of going first or last.
  constexpr int passes = 3;
  Router router(*this);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t index = 0; index < jumps.size(); ++index) {
      router.lay(routes[index], -1);
      routes[index] = router.find(jumps[index]);
      router.lay(routes[index], 1);
    }
  }
}

Rect BoardPlan::tile(int number) const {
  return {chutes::column_of(number) * tile_size.width,
          (9 - chutes::row_of(number)) * tile_size.height, tile_size.width, tile_size.height};
}

Rect BoardPlan::sign(const chutes::Jump& jump) const {
  const Rect first = tile(jump.from);
  return {first.x, first.y, jump.to == chutes::last_tile ? 4 : 3, 2};
}

Point BoardPlan::head(const chutes::Jump& jump) const {
  return tile(jump.to).corner() + Point{jump.to == chutes::last_tile ? 3 : 2, 0};
}

}  // namespace parlor::tui
