#include <fmt/core.h>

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

// How many turns from now the first one comes for which `happens`, counting the coming one as 1.
std::optional<int> turns_until(bool (*happens)(int), int turn) {
  for (int ahead = 1; ahead <= tankwar::shrink_every; ++ahead) {
    if (happens(turn + ahead)) return ahead;
  }
  return std::nullopt;
}

void write_forecast(Pen& pen, std::string_view subject, std::optional<int> turns) {
  if (!turns) return void(pen.line("Nothing is left of the map", style::danger));
  pen.write(subject, *turns == 1 ? style::warning : style::plain);
  *turns == 1 ? pen.line(" this turn", style::warning)
              : pen.line(fmt::format(" in {} turns", *turns));
}

class TankWarView final : public ViewOfGame<TankWar> {
 public:
  std::vector<Remark> show(const reply::State& state, const Moment& moment) override {
    auto remarks = ViewOfGame::show(state, moment);
    if (view().turn == 0) full_life_ = 1;
    for (const auto& tank : view().tanks) full_life_ = std::max(full_life_, tank.life);
    for (Remark& remark : remarks) remark.text = fmt::format("{}: {}", view().turn, remark.text);
    return remarks;
  }

  Rect draw_board(Canvas& canvas, Rect room, const Moment& moment) const override {
    constexpr int least_panel = 32;
    const auto [board, panel] =
        board_and_panel(room, arena_size({room.width - least_panel, room.height}, canvas.look()));
    draw_arena(canvas, board, arena(moment));
    return panel;
  }

  Rect draw_panel(Canvas& canvas, Rect room, const Moment& moment) const override {
    Pen pen(canvas, room);
    if (!moment.over) pen.write_right(fmt::format("Turn {}", view().turn + 1), style::muted);
    write_turn(canvas, pen, moment, moment.waiting);
    for (const Seat seat : {0, 1}) write_tank(canvas, pen.next_line(), moment, seat);
    if (moment.over) return pen.rest();
    write_forecast(pen.next_line(), "Guns fire", turns_until(tankwar::fires_on, view().turn));
    write_forecast(pen, "Border closes", turns_until(tankwar::shrinks_on, view().turn));
    return pen.rest();
  }

  Hints hints(const Moment& moment) const override {
    const Hint toggle{"Tab", by_screen_ ? "driver view" : "map view"};
    if (moment.ours.size() == 2) {
      if (by_screen_) return {{"WASD", "tank A"}, {"←↑↓→/IJKL", "tank B"}, toggle};
      return {{"AWD", "tank A"}, {"←↑→/JIL", "tank B"}, toggle};
    }
    if (by_screen_) return {{"←↑↓→/WASD", "head that way"}, toggle};
    return {{"←/A", "left"}, {"↑/W", "forward"}, {"→/D", "right"}, toggle};
  }

  std::optional<Order> press(Key pressed, const Moment& moment) override {
    if (pressed == key::tab) by_screen_ = !by_screen_;
    for (std::size_t set = 0; set < steering_keys.size(); ++set) {
      const Seat seat = moment.ours.size() == 1 ? moment.ours.first() : set == 0 ? 0 : 1;
      if (seat > 1 || !moment.may_act(seat)) continue;
      for (const Action action : tankwar::all_actions) {
        if (folded(pressed) == key_for(set, seat, action))
          return order(seat, {Verb::move, {action}});
      }
    }
    return std::nullopt;
  }

  Verdict verdict(const Result& result, const Moment& moment) const override {
    const bool draw = result.winners.empty();
    const std::string loser = moment.name(result.winners.contains(0) ? 1 : 0);
    if (result.reason == "forfeit") return {"", loser + " gave up."};
    if (result.reason == "crash") {
      return {"", fmt::format("The tanks crashed on turn {}, {}.", view().turn,
                              draw ? "with equal life" : "and " + loser + " had less life")};
    }
    return {"", fmt::format("{} destroyed on turn {}.", draw ? "Both tanks were" : loser + " was",
                            view().turn)};
  }

 private:
  Remark narrate(const tankwar::Event& event, const Moment& moment) const override {
    return std::visit(
        Overloaded{
            [&](Timeout e) {
              return Remark{moment.name(e.seat) + " ran out of time", style::warning};
            },
            [&](Quit e) { return Remark{moment.name(e.seat) + " gave up", style::warning}; },
            [&](tankwar::Moved e) {
              if (e.action == Action::forward) return Remark{};
              return Remark{
                  fmt::format("{} turns {}", moment.name(e.seat), json::word_for(e.action)),
                  style::muted};
            },
            [&](tankwar::Fired e) { return e.seat == 0 ? Remark{"Both tanks fire"} : Remark{}; },
            [&](tankwar::Hit e) {
              return Remark{
                  fmt::format("{} is hit, -{}", moment.name(e.seat), tankwar::bullet_damage),
                  style::danger};
            },
            [&](tankwar::Crashed) { return Remark{"Crash!", style::danger}; },
            [&](tankwar::Shrank) { return Remark{"The border closes in", style::warning}; },
            [&](tankwar::Outside e) {
              return Remark{moment.name(e.seat) + " is outside, -1", style::danger};
            }},
        event);
  }

  Key key_for(std::size_t set, Seat seat, Action action) const {
    // To its driver a tank always faces up.
    const tankwar::Pose seen =
        by_screen_ ? view().tanks[seat].pose : tankwar::Pose{0, 0, Direction::up};
    return steering_keys[set][static_cast<std::size_t>(seen.after(action).dir)];
  }

  // The share of the turn's driving and flying that is still to show. Both tanks go at once.
  double still_to_go(const Moment& moment) const {
    double end = 0;
    for (const Beat& beat : beats()) {
      if (std::holds_alternative<tankwar::Moved>(beat.event)) end = beat.end;
    }
    return moment.progress < end ? 1 - moment.progress / end : 0;
  }

  void add_guides(Arena& arena, const Moment& moment) const {
    for (const auto& bullet : view().bullets) {
      for (int cells = 1; cells <= tankwar::bullet_speed; ++cells) {
        arena.pieces.push_back({Piece::Kind::trail, bullet.pose.advanced(cells), bullet.owner});
      }
    }
    for (const Seat seat : {0, 1}) {
      if (!moment.may_act(seat)) continue;
      const std::size_t letters = moment.ours.size() == 2 && seat == 1 ? 2 : 0;
      for (const Action action : tankwar::all_actions) {
        arena.pieces.push_back({Piece::Kind::signpost, view().tanks[seat].pose.after(action), seat,
                                0, key_for(letters, seat, action)});
      }
    }
  }

  Arena arena(const Moment& moment) const {
    constexpr int warning_turns = 3;
    const double behind = still_to_go(moment);
    const auto closes_in = turns_until(tankwar::shrinks_on, view().turn);
    Arena arena{view().bounds, closes_in && *closes_in <= warning_turns && !moment.over};
    if (behind == 0 && !moment.over) add_guides(arena, moment);
    for (const auto& bullet : view().bullets) {
      arena.pieces.push_back(
          {Piece::Kind::bullet, bullet.pose, bullet.owner, behind * tankwar::bullet_speed});
    }
    for (const Seat seat : {0, 1}) {
      const auto& tank = view().tanks[seat];
      const bool wrecked = tank.life <= 0 && !moment.busy();
      arena.pieces.push_back(
          {wrecked ? Piece::Kind::wreck : Piece::Kind::tank, tank.pose, seat, behind});
    }
    for (const Beat& beat : beats()) add_effect(arena, beat, moment);
    return arena;
  }

  void add_effect(Arena& arena, const Beat& beat, const Moment& moment) const {
    const bool flash = static_cast<int>(beat.part(moment) * 5) % 2 == 0;
    const double behind = still_to_go(moment);
    const auto blast = [&](tankwar::Cell cell) {
      arena.pieces.push_back(
          {.kind = Piece::Kind::blast, .pose = {cell.x, cell.y}, .flash = flash});
    };
    if (const auto* hit = std::get_if<tankwar::Hit>(&beat.event)) {
      if (behind > 0)
        arena.pieces.push_back(
            {Piece::Kind::bullet, hit->bullet, hit->by, behind * tankwar::bullet_speed});
      if (beat.playing(moment)) blast(hit->bullet.cell());
    } else if (const auto* crash = std::get_if<tankwar::Crashed>(&beat.event)) {
      if (moment.progress >= beat.start) blast(crash->cell);
    } else if (std::holds_alternative<tankwar::Shrank>(beat.event)) {
      if (moment.progress < beat.start) arena.bounds = before().bounds;
      arena.flash = beat.playing(moment);
    }
  }

  void write_tank(Canvas& canvas, Pen& pen, const Moment& moment, Seat seat) const {
    const auto& tank = view().tanks[seat];
    const bool followed = before().turn + 1 == view().turn;
    const int lost = followed ? std::max(0, before().tanks[seat].life - tank.life) : 0;
    const bool landed = still_to_go(moment) == 0;
    const int life = std::max(0, landed ? tank.life : tank.life + lost);

    if (!moment.over && !moment.waiting.contains(seat)) pen.write_right("ready ✓", style::good);
    write_player(pen, moment, seat);
    pen.next_line().write("    ").write_right(lost > 0 && landed ? fmt::format("-{}", lost) : "  ",
                                              style::danger);
    pen.write_right(fmt::format("♥ {}", life), style::bold);
    draw_meter(canvas, pen.room(), static_cast<double>(life) / full_life_, colour::seats[seat]);
    pen.next_line().write(
        fmt::format("    {},{} {} ", tank.pose.x, tank.pose.y, utf8(arrow_of(tank.pose.dir))),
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
