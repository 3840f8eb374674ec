#include <format>

#include "client/tui/games/tankwar/arena.hpp"
#include "client/tui/games/tankwar/kit.hpp"
#include "client/tui/games/tankwar/steering.hpp"

namespace parlor::tui {
namespace {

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
    write_turn(canvas, pen, status, status.waiting, is_crowd());
    if (is_crowd()) {
      write_crowd(canvas, pen, status);
    } else {
      for (const Seat seat : {0, 1}) write_tank(canvas, pen.next_line(), status, seat);
    }
    if (status.over) return pen.rest();
    if (!is_crowd()) pen.next_line();
    for (const Caption& note : forecasts(view())) pen.line(note.text, style_of(note.tone));
    return pen.rest();
  }

  bool plays_with(Key pressed) const override { return Steering::is_key(pressed, tanks()); }
  Hints hints(const PlayStatus& status) const override { return steering_.hints(status); }
  Seats knocked_out() const override { return is_crowd() ? TankWar::out(view()) : Seats(); }

  std::optional<SeatCommand> press(Key pressed, const PlayStatus& status) override {
    if (pressed == key::tab) steering_.switch_view();
    for (Seat seat = 0; seat < tanks(); ++seat) {
      if (!status.may_act(seat)) continue;
      if (const auto action = steering_.action_for(pressed, seat, view().tanks[seat].pose, status))
        return seat_command(seat, {Verb::move, {*action}});
    }
    return std::nullopt;
  }

 private:
  int tanks() const { return TankWar::seats(view()); }
  bool is_crowd() const { return tanks() > 2; }

  // In a crowd, volleys and the wear outside the map would scroll away who destroyed whom.
  // So would hits, if they had names in place of the letters that are on the map.
  Caption log_entry(const tankwar::Event& event, const PlayStatus& status) const override {
    if (!is_crowd()) return ViewOfGame::log_entry(event, status);
    if (std::holds_alternative<tankwar::Fired>(event) ||
        std::holds_alternative<tankwar::Outside>(event))
      return {};
    if (!std::holds_alternative<tankwar::Hit>(event)) return ViewOfGame::log_entry(event, status);
    SeatNames letters;
    for (Seat seat = 0; seat < max_seats; ++seat) letters[seat] = utf8(letter_of(seat));
    return caption(event, view(), letters);
  }

  // As far as the animation has got.
  bool is_wrecked(Seat seat, const PlayStatus& status) const {
    const auto& tank = view().tanks[seat];
    if (!is_crowd()) return tank.life <= 0 && !status.busy();
    return tank.out && std::ranges::none_of(timed_events(), [&](const TimedEvent& timed) {
             const auto* fall = std::get_if<tankwar::Destroyed>(&timed.event);
             return fall != nullptr && fall->seat == seat && status.progress < timed.start;
           });
  }

  // The share of the turn's driving and flying that is still to show. All tanks go at once.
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
    for (Seat seat = 0; seat < tanks(); ++seat) {
      if (!status.may_act(seat)) continue;
      const tankwar::Pose pose = view().tanks[seat].pose;
      for (const tankwar::Action action : tankwar::all_actions) {
        arena.pieces.push_back({.kind = Piece::Kind::signpost,
                                .pose = pose.after(action),
                                .seat = seat,
                                .label = steering_.signpost(action, seat, pose, status),
                                .ours = is_crowd()});
      }
    }
  }

  void add_tanks(Arena& arena, const PlayStatus& status) const {
    for (Seat seat = 0; seat < tanks(); ++seat) {
      const auto& tank = view().tanks[seat];
      if (!is_wrecked(seat, status)) {
        arena.pieces.push_back({.pose = tank.pose,
                                .seat = seat,
                                .behind = still_to_go(status),
                                .ours = is_crowd() && status.ours.contains(seat)});
      } else if (!is_crowd()) {
        arena.pieces.push_back({Piece::Kind::wreck, tank.pose, seat});
      } else if (tank.out >= view().turn) {
        // For one turn, and beneath all that still matters.
        arena.pieces.insert(arena.pieces.begin(), Piece{Piece::Kind::wreck, tank.pose, seat});
      }
    }
  }

  Arena arena(const PlayStatus& status) const {
    const double behind = still_to_go(status);
    Arena arena{view().bounds, is_closing(view()) && !status.over};
    arena.is_crowd = is_crowd();
    if (behind == 0 && !status.over) add_guides(arena, status);
    for (const auto& bullet : view().bullets) {
      arena.pieces.push_back(
          {Piece::Kind::bullet, bullet.pose, bullet.owner, behind * tankwar::bullet_speed});
    }
    add_tanks(arena, status);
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
      if (is_crowd() ? timed.playing(status) : status.progress >= timed.start) blast(crash->cell);
    } else if (const auto* fall = std::get_if<tankwar::Destroyed>(&timed.event)) {
      if (timed.playing(status) && fall->seat < tanks())
        blast(view().tanks[fall->seat].pose.cell());
    } else if (std::holds_alternative<tankwar::Shrank>(timed.event)) {
      if (status.progress < timed.start) arena.bounds = before().bounds;
      arena.flash = timed.playing(status);
    }
  }

  struct Life {
    int left = 0;
    std::string loss;  // On the turn being shown.
  };

  Life life_of(Seat seat, const PlayStatus& status) const {
    const int life = view().tanks[seat].life;
    const bool followed = before().turn + 1 == view().turn && seat < std::ssize(before().tanks);
    const int lost = followed ? std::max(0, before().tanks[seat].life - life) : 0;
    const bool landed = still_to_go(status) == 0;
    return {std::max(0, landed ? life : life + lost),
            lost > 0 && landed ? std::format("-{}", lost) : "  "};
  }

  void write_position(Pen& pen, Seat seat) const {
    const tankwar::Pose pose = view().tanks[seat].pose;
    pen.write(std::format("{},{} {} ", pose.x, pose.y, utf8(arrow_of(pose.dir))), style::muted);
    if (!tankwar::inside(view().bounds, pose.cell())) pen.write("outside the map!", style::danger);
  }

  void write_tank(Canvas& canvas, Pen& pen, const PlayStatus& status, Seat seat) const {
    const Life life = life_of(seat, status);
    if (!status.over && !status.waiting.contains(seat)) pen.write_right("ready ✓", style::good);
    write_player(pen, status, seat);
    pen.next_line().write("    ").write_right(life.loss, style::danger);
    pen.write_right(std::format("♥ {}", life.left), style::bold);
    draw_meter(canvas, pen.room(), static_cast<double>(life.left) / full_life_,
               colour::seats[seat]);
    write_position(pen.next_line().write("    "), seat);
    pen.next_line();
  }

  void write_crowd(Canvas& canvas, Pen& pen, const PlayStatus& status) const {
    for (Seat seat = 0; seat < tanks(); ++seat) {
      write_tank_line(canvas, pen, status, seat);
      pen.next_line();
    }
    if (status.over) return;
    if (const Seat own = status.ours.first(); status.ours.size() == 1 && own < tanks()) {
      if (is_wrecked(own, status)) {
        pen.write("You are out. Watch, or Q leaves.", style::warning);
      } else {
        write_position(pen.write(std::format("You: [{}] ", utf8(letter_of(own))), style::bold),
                       own);
      }
    }
    pen.next_line();
  }

  void write_tank_line(Canvas& canvas, Pen& pen, const PlayStatus& status, Seat seat) const {
    constexpr int meter_width = 5;
    const auto& tank = view().tanks[seat];
    const bool wrecked = is_wrecked(seat, status);
    const bool placed = seat < std::ssize(status.places) && !status.busy();
    if (placed) {
      pen.write_right(ordinal(status.places[seat]), style::bold);
    } else {
      const bool ready = !status.over && !tank.out && !status.waiting.contains(seat);
      pen.write_right(ready ? "✓" : " ", style::good);
    }
    if (wrecked) {
      pen.write_right(tank.by ? std::format("× by {}", utf8(letter_of(*tank.by)))
                              : std::format("× turn {}", tank.out.value_or(0)),
                      style::muted);
    } else {
      const Life life = life_of(seat, status);
      if (!placed) pen.write_right(life.loss, style::danger);
      pen.write_right(std::format("♥{:<{}}", life.left, std::to_string(full_life_).size()),
                      style::bold);
      const Rect free = pen.room();
      pen.write_right(std::string(meter_width, ' '));
      draw_meter(canvas, free.beyond(free.width - meter_width),
                 static_cast<double>(life.left) / full_life_, colour::seats[seat]);
    }
    write_player(pen.write(status.ours.contains(seat) ? "»" : " ", style::accent), status, seat);
  }

  int full_life_ = 1;
  Steering steering_;
};

}  // namespace

std::unique_ptr<GameView> make_tankwar_view() { return std::make_unique<TankWarView>(); }

}  // namespace parlor::tui
