#include "client/tankwar/drawing.hpp"

#include <format>

namespace parlor::tankwar::cli {
namespace {

// One ring past the starting map, so that a tank stays in sight as it leaves.
constexpr Range shown{starting_map.min - 1, starting_map.max + 1};

char arrow_of(Direction dir) { return std::string_view("<^>v")[static_cast<std::size_t>(dir)]; }

std::string place_of(Cell cell) { return std::format("({},{})", cell.x, cell.y); }

std::string sentence_for(const Event& event) {
  const auto tank = [](Seat seat) { return std::format("Tank {}", letter_of(seat)); };
  return std::visit(
      Overloaded{
          [&](Timeout late) { return tank(late.seat) + " runs out of time."; },
          [&](Quit quit) { return tank(quit.seat) + " quits."; },
          [&](Moved moved) {
            return std::format("{} goes {}.", tank(moved.seat), json::word_for(moved.action));
          },
          [](Crashed crash) { return "The tanks crash at " + place_of(crash.cell) + "."; },
          [&](Fired fired) { return tank(fired.seat) + " fires."; },
          [&](Hit hit) {
            return std::format("{} is hit and loses {} life.", tank(hit.seat), bullet_damage);
          },
          [](Shrank shrank) {
            const int side = shrank.bounds.max - shrank.bounds.min + 1;
            return side > 0 ? std::format("The map shrinks to {0}x{0}.", side)
                            : std::string("The map is gone.");
          },
          [](const Destroyed&) { return std::string(); },  // Never in a duel.
          [&](Outside out) { return tank(out.seat) + " is outside the map and loses 1 life."; }},
      event);
}

// Two characters wide, which makes a cell look square.
std::string draw_cell(const View& view, Cell cell) {
  if (view.tanks[0].pose.cell() == cell && view.tanks[1].pose.cell() == cell) return "AB";
  for (const Seat seat : {0, 1}) {
    const Pose& pose = view.tanks[seat].pose;
    if (pose.cell() == cell) return {letter_of(seat), arrow_of(pose.dir)};
  }
  for (const Bullet& bullet : view.bullets) {
    if (bullet.pose.cell() == cell) return {arrow_of(bullet.pose.dir), ' '};
  }
  return inside(view.bounds, cell) ? ". " : inside(starting_map, cell) ? "# " : "  ";
}

std::string draw_map(const View& view) {
  std::string map = "     ";
  for (int x = starting_map.min; x <= starting_map.max; x += 2) map += std::format("{:<4}", x);
  const auto end_line = [&] { map.replace(map.find_last_not_of(' ') + 1, map.size(), "\n"); };
  end_line();
  for (int y = shown.min; y <= shown.max; ++y) {
    map += starting_map.contains(y) ? std::format("{:>2} ", y) : "   ";
    for (int x = shown.min; x <= shown.max; ++x) map += draw_cell(view, {x, y});
    end_line();
  }
  return map;
}

}  // namespace

std::string draw_turn(const Scene<TankWar>& scene) {
  const View& view = scene.view;
  std::string text = std::format("Turn {}\n", view.turn);
  for (const Event& event : scene.events) text += sentence_for(event) + '\n';
  text += draw_map(view);
  for (const Seat seat : {0, 1}) {
    const auto& [pose, life, out, by] = view.tanks[seat];
    text += std::format("Tank {}: life {}, at {} facing {}{}\n", letter_of(seat), std::max(0, life),
                        place_of(pose.cell()), json::word_for(pose.dir),
                        inside(view.bounds, pose.cell()) ? "" : ", outside the map");
  }
  return text;
}

std::string verdict(const Result& result) {
  if (result.winners.empty()) return "Draw";
  return std::format("Tank {} wins", letter_of(result.winners.first()));
}

}  // namespace parlor::tankwar::cli
