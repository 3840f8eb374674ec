#include "games/tankwar/rules.hpp"

#include <algorithm>
#include <cstdlib>

namespace parlor::tankwar {
namespace {

// The stages of one turn.
class Turn {
 public:
  Turn(View& view, Events* events) : view_(view), events_(events) {}

  void move(std::array<Action, 2> actions) {
    for (const Seat seat : {0, 1}) {
      view_.tanks[seat].pose = view_.tanks[seat].pose.after(actions[seat]);
      report(Moved{seat, actions[seat]});
    }
  }

  std::optional<Result> crash() {
    const auto& [a, b] = view_.tanks;
    if (a.pose.cell() != b.pose.cell()) return std::nullopt;
    report(Crashed{a.pose.cell()});
    return Result{a.life == b.life ? Seats() : Seats::only(a.life > b.life ? 0 : 1), "crash"};
  }

  void fire() {
    for (const Seat seat : {0, 1}) {
      view_.bullets.push_back({view_.tanks[seat].pose.advanced(muzzle_distance), seat});
      report(Fired{seat, view_.bullets.back().pose});
    }
  }

  void fly_bullets() {
    auto kept = view_.bullets.begin();
    for (Bullet bullet : view_.bullets) {
      if (strike(bullet)) continue;
      bullet.pose = bullet.pose.advanced(bullet_speed);
      if (still_matters(bullet.pose)) *kept++ = bullet;
    }
    view_.bullets.erase(kept, view_.bullets.end());
  }

  void shrink() {
    view_.bounds = {view_.bounds.min + 1, view_.bounds.max - 1};
    report(Shrank{view_.bounds});
  }

  void hurt_outsiders() {
    for (const Seat seat : {0, 1}) {
      if (inside(view_.bounds, view_.tanks[seat].pose.cell())) continue;
      --view_.tanks[seat].life;
      report(Outside{seat});
    }
  }

  std::optional<Result> judge() const {
    Seats alive;
    for (const Seat seat : {0, 1}) {
      if (view_.tanks[seat].life > 0) alive.add(seat);
    }
    if (alive.size() == 2) return std::nullopt;
    return Result{alive, "destroyed"};
  }

 private:
  bool strike(const Bullet& bullet) {
    for (int flown = 0; flown <= bullet_speed; ++flown) {
      const Pose at = bullet.pose.advanced(flown);
      for (const Seat seat : {0, 1}) {
        if (view_.tanks[seat].pose.cell() != at.cell()) continue;
        view_.tanks[seat].life -= bullet_damage;
        report(Hit{seat, bullet.owner, at});
        return true;
      }
    }
    return false;
  }

  bool still_matters(const Pose& bullet) const {
    return inside(starting_map, bullet.cell()) || can_reach(bullet, view_.tanks[0]) ||
           can_reach(bullet, view_.tanks[1]);
  }

  void report(const auto& event) {
    if (events_ != nullptr) events_->emplace_back(event);
  }

  View& view_;
  Events* events_;
};

void resolve_chosen(State& state, Events& events) {
  const auto [a, b] = state.chosen;
  state.chosen = {};
  state.result =
      resolve(state.view, {a.value_or(Action::forward), b.value_or(Action::forward)}, &events);
}

}  // namespace

// With the tank `along` cells ahead and `aside` cells off the line, the bullet has passed it for
// good after `last` turns.
bool can_reach(const Pose& bullet, const Tank& tank) {
  const Cell step = Pose{0, 0, bullet.dir}.ahead(1);
  const Cell gap{tank.pose.x - bullet.x, tank.pose.y - bullet.y};
  const int along = gap.x * step.x + gap.y * step.y;
  const int aside = std::abs(gap.x * step.y - gap.y * step.x);
  const int last = along + bullet_speed - aside;
  return last >= std::max(1, aside);
}

std::optional<Result> resolve(View& view, std::array<Action, 2> actions, Events* events) {
  Turn turn(view, events);
  ++view.turn;
  turn.move(actions);
  if (auto result = turn.crash()) return result;
  if (fires_on(view.turn)) turn.fire();
  turn.fly_bullets();
  if (shrinks_on(view.turn)) turn.shrink();
  turn.hurt_outsiders();
  return turn.judge();
}

View TankWar::set_up(const Options& options, int /*seats*/, Random& /*random*/) {
  const auto& [a, b] = options.tanks;
  if (!life_range.contains(options.life)) {
    throw Refusal(code::bad_options, "Life must be from 1 to 1000000.");
  }
  if (!inside(starting_map, a.cell()) || !inside(starting_map, b.cell())) {
    throw Refusal(code::bad_options, "Tanks must start on the map: x and y from 0 to 19.");
  }
  if (a.cell() == b.cell()) {
    throw Refusal(code::bad_options, "The two tanks must start on different cells.");
  }
  return {.tanks = {{{a, options.life}, {b, options.life}}}, .bullets = {}};
}

bool TankWar::made_up(const Options& options) { return options.tanks != default_starts; }

int TankWar::seats(const View& view) { return static_cast<int>(view.tanks.size()); }

Seats TankWar::waiting(const State& state) {
  Seats seats;
  for (const Seat seat : {0, 1}) {
    if (!state.result && !state.chosen[seat]) seats.add(seat);
  }
  return seats;
}

std::optional<Refusal> TankWar::check(const State& /*state*/, Seat /*seat*/,
                                      const Command<Move>& command) {
  if (command.verb == Verb::move) return std::nullopt;
  return Refusal(code::illegal, "Tank War has no roll or undo. Move forward, left or right.");
}

void TankWar::play(State& state, Seat seat, const Command<Move>& command, Random& /*random*/,
                   std::vector<Event>& events) {
  if (command.verb == Verb::quit) {
    events.emplace_back(Quit{seat});
    state.result = Result{Seats::only(1 - seat), "forfeit"};
    return;
  }
  state.chosen[seat] = command.move.action;
  if (waiting(state).empty()) resolve_chosen(state, events);
}

void TankWar::time_out(State& state, std::vector<Event>& events) {
  for (const Seat seat : {0, 1}) {
    if (!state.chosen[seat]) events.emplace_back(Timeout{seat});
  }
  resolve_chosen(state, events);
}

int TankWar::merit(const View& /*view*/, Seat /*seat*/) { return 0; }

Millis TankWar::duration(const Event& event) {
  return Millis(std::visit(
      Overloaded{[](Moved) { return 120; }, [](Hit) { return 350; }, [](Crashed) { return 600; },
                 [](Shrank) { return 250; }, [](auto) { return 0; }},
      event));
}

}  // namespace parlor::tankwar
