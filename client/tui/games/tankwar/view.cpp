#include <format>

#include "client/tui/games/tankwar/arena.hpp"
#include "client/tui/games/tankwar/kit.hpp"

namespace parlor::tui {
namespace {

using tankwar::Action;
using tankwar::Direction;

// Keys in the order of Direction. At a shared keyboard A has the first set and B the others.
constexpr std::array<std::array<Key, 4>, 3> steering_keys{
    {{U'a', U'w', U'd', U's'},
     {key::left, key::up, key::right, key::down},
     {U'j', U'i', U'l', U'k'}}};

class TankWarView final : public ViewOfGame<TankWar> {
 public:
  std::vector<LogLine> show(const reply::State& state, const PlayStatus& status) override {
    auto lines = ViewOfGame::show(state, status);
    if (view().turn == 0) full_life_ = 1;
    for (const auto& tank : view().tanks) full_life_ = std::max(full_life_, tank.life);
    for (LogLine& line : lines) line.text = std::format("{}: {}", view().turn, line.text);
    return lines;
  }

  Rect draw_board(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    constexpr int least_panel = 32;
    const auto [board, panel] =
        board_and_panel(room, arena_size({room.width - least_panel, room.height}, canvas.look()));
    draw_arena(canvas, board, arena(status));
    return panel;
  }

  Rect draw_panel(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    Pen pen(canvas, room);
    if (!status.over) pen.write_right(std::format("Turn {}", view().turn + 1), style::muted);
    write_turn(canvas, pen, status, status.waiting);
    for (const Seat seat : {0, 1}) write_tank(canvas, pen.next_line(), status, seat);
    if (status.over) return pen.rest();
    pen.next_line();
    for (const Caption& note : forecasts(view())) pen.line(note.text, style_of(note.tone));
    return pen.rest();
  }

  bool plays_with(Key pressed) const override {
    return std::ranges::any_of(steering_keys, [&](const auto& set) {
      return std::ranges::count(set, folded(pressed)) > 0;
    });
  }

  Hints hints(const PlayStatus& status) const override {
    Hints all;
    if (status.ours.size() == 2) {
      if (status.may_act(0)) all.push_back({by_screen_ ? "WASD" : "AWD", "tank A"});
      if (status.may_act(1)) all.push_back({by_screen_ ? "←↑↓→/IJKL" : "←↑→/JIL", "tank B"});
    } else if (status.may_act(status.ours.first())) {
      all.push_back(by_screen_ ? Hint{"←↑↓→/WASD", "head there"}
                               : Hint{"←↑→/AWD", "left/on/right"});
    }
    all.push_back({"Tab", by_screen_ ? "driver view" : "map view"});
    return all;
  }

  std::optional<SeatCommand> press(Key pressed, const PlayStatus& status) override {
    if (pressed == key::tab) by_screen_ = !by_screen_;
    for (std::size_t set = 0; set < steering_keys.size(); ++set) {
      const Seat seat = status.ours.size() == 1 ? status.ours.first() : set == 0 ? 0 : 1;
      if (seat > 1 || !status.may_act(seat)) continue;
      for (const Action action : tankwar::all_actions) {
        if (folded(pressed) == key_for(set, seat, action))
          return seat_command(seat, {Verb::move, {action}});
      }
    }
    return std::nullopt;
  }

 private:
  Key key_for(std::size_t set, Seat seat, Action action) const {
    // To its driver a tank always faces up.
    const tankwar::Pose seen =
        by_screen_ ? view().tanks[seat].pose : tankwar::Pose{0, 0, Direction::up};
    return steering_keys[set][static_cast<std::size_t>(seen.after(action).dir)];
  }

  // The share of the turn's driving and flying that is still to show. Both tanks go at once.
  double still_to_go(const PlayStatus& status) const {
    double end = 0;
    for (const TimedEvent& timed : timed_events()) {
      if (std::holds_alternative<tankwar::Moved>(timed.event)) end = timed.end;
    }
    return status.progress < end ? 1 - status.progress / end : 0;
  }

  void add_guides(Arena& arena, const PlayStatus& status) const {
    for (const auto& bullet : view().bullets) {
      for (const tankwar::Pose& step : path_of(bullet))
        arena.pieces.push_back({Piece::Kind::trail, step, bullet.owner});
    }
    for (const Seat seat : {0, 1}) {
      if (!status.may_act(seat)) continue;
      const std::size_t letters = status.ours.size() == 2 && seat == 1 ? 2 : 0;
      for (const Action action : tankwar::all_actions) {
        arena.pieces.push_back({Piece::Kind::signpost, view().tanks[seat].pose.after(action), seat,
                                0, key_for(letters, seat, action)});
      }
    }
  }

  Arena arena(const PlayStatus& status) const {
    const double behind = still_to_go(status);
    Arena arena{view().bounds, is_closing(view()) && !status.over};
    if (behind == 0 && !status.over) add_guides(arena, status);
    for (const auto& bullet : view().bullets) {
      arena.pieces.push_back(
          {Piece::Kind::bullet, bullet.pose, bullet.owner, behind * tankwar::bullet_speed});
    }
    for (const Seat seat : {0, 1}) {
      const auto& tank = view().tanks[seat];
      const bool wrecked = tank.life <= 0 && !status.busy();
      arena.pieces.push_back(
          {wrecked ? Piece::Kind::wreck : Piece::Kind::tank, tank.pose, seat, behind});
    }
    for (const TimedEvent& timed : timed_events()) add_effect(arena, timed, status);
    return arena;
  }

  void add_effect(Arena& arena, const TimedEvent& timed, const PlayStatus& status) const {
    const bool flash = static_cast<int>(timed.part(status) * 5) % 2 == 0;
    const double behind = still_to_go(status);
    const auto blast = [&](tankwar::Cell cell) {
      arena.pieces.push_back(
          {.kind = Piece::Kind::blast, .pose = {cell.x, cell.y}, .flash = flash});
    };
    if (const auto* hit = std::get_if<tankwar::Hit>(&timed.event)) {
      if (behind > 0)
        arena.pieces.push_back(
            {Piece::Kind::bullet, hit->bullet, hit->by, behind * tankwar::bullet_speed});
      if (timed.playing(status)) blast(hit->bullet.cell());
    } else if (const auto* crash = std::get_if<tankwar::Crashed>(&timed.event)) {
      if (status.progress >= timed.start) blast(crash->cell);
    } else if (std::holds_alternative<tankwar::Shrank>(timed.event)) {
      if (status.progress < timed.start) arena.bounds = before().bounds;
      arena.flash = timed.playing(status);
    }
  }

  void write_tank(Canvas& canvas, Pen& pen, const PlayStatus& status, Seat seat) const {
    const auto& tank = view().tanks[seat];
    const bool followed = before().turn + 1 == view().turn;
    const int lost = followed ? std::max(0, before().tanks[seat].life - tank.life) : 0;
    const bool landed = still_to_go(status) == 0;
    const int life = std::max(0, landed ? tank.life : tank.life + lost);

    if (!status.over && !status.waiting.contains(seat)) pen.write_right("ready ✓", style::good);
    write_player(pen, status, seat);
    pen.next_line().write("    ").write_right(lost > 0 && landed ? std::format("-{}", lost) : "  ",
                                              style::danger);
    pen.write_right(std::format("♥ {}", life), style::bold);
    draw_meter(canvas, pen.room(), static_cast<double>(life) / full_life_, colour::seats[seat]);
    pen.next_line().write(
        std::format("    {},{} {} ", tank.pose.x, tank.pose.y, utf8(arrow_of(tank.pose.dir))),
        style::muted);
    if (!tankwar::inside(view().bounds, tank.pose.cell()))
      pen.write("outside the map!", style::danger);
    pen.next_line();
  }

  int full_life_ = 1;
  bool by_screen_ = false;  // Keys name directions on the map, not turns as the driver sees them.
};

}  // namespace

std::unique_ptr<GameView> make_tankwar_view() { return std::make_unique<TankWarView>(); }

}  // namespace parlor::tui
