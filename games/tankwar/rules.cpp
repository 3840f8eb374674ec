#include "games/tankwar/rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <utility>

namespace parlor::tankwar {
namespace {

using Cause = Destroyed::Cause;

// The stages of one turn.
class Turn {
 public:
  Turn(View& view, Events* events) : view_(view), events_(events), in_play_(in_play(view)) {}

  void retire(Seats quitting) {
    for (const Seat seat : quitting) {
      report(Quit{seat});
      destroy(seat, Cause::quit, view_.turn + 1);
    }
  }

  void move(const Actions& actions) {
    const auto together = is_duel() ? std::nullopt : std::optional(in_play_.size());
    for (const Seat seat : in_play_) {
      tank(seat).pose = tank(seat).pose.after(actions[seat]);
      report(Moved{seat, actions[seat], together});
    }
  }

  void crash() {
    for (const Seat first : in_play_) {
      if (tank(first).out) continue;
      const Cell cell = tank(first).pose.cell();
      const Seats here = tanks_on(cell);
      if (here.size() == 1) continue;
      report(Crashed{cell});
      const auto survivor = strongest(here);
      for (const Seat seat : here) {
        if (seat == survivor) continue;
        tank(seat).by = survivor;
        destroy(seat, Cause::crash, view_.turn);
      }
    }
  }

  void fire() {
    for (const Seat seat : in_play_) {
      view_.bullets.push_back({tank(seat).pose.advanced(muzzle_distance), seat});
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
    for (const Seat seat : in_play_) {
      if (inside(view_.bounds, tank(seat).pose.cell())) continue;
      --tank(seat).life;
      report(Outside{seat});
    }
  }

  void clear_wrecks() {
    for (const Seat seat : in_play_) {
      if (tank(seat).life > 0) continue;
      destroy(seat, tank(seat).by ? Cause::shot : Cause::outside, view_.turn);
    }
  }

  std::optional<Result> judge(const char* reason) const {
    if (in_play_.size() >= 2) return std::nullopt;
    return Result{in_play_, reason};
  }

 private:
  Tank& tank(Seat seat) const { return view_.tanks[seat]; }
  bool is_duel() const { return view_.tanks.size() == 2; }

  Seats tanks_on(Cell cell) const {
    Seats here;
    for (const Seat seat : in_play_) {
      if (tank(seat).pose.cell() == cell) here.add(seat);
    }
    return here;
  }

  // The one with more life than all the others.
  std::optional<Seat> strongest(Seats seats) const {
    Seats best = Seats::only(seats.first());
    for (const Seat seat : seats) {
      if (tank(seat).life > tank(best.first()).life) best = Seats::only(seat);
      if (tank(seat).life == tank(best.first()).life) best.add(seat);
    }
    return best.size() == 1 ? std::optional(best.first()) : std::nullopt;
  }

  bool strike(const Bullet& bullet) {
    for (int flown = 0; flown <= bullet_speed; ++flown) {
      const Pose at = bullet.pose.advanced(flown);
      const Seats struck = tanks_on(at.cell());
      if (struck.empty()) continue;
      Tank& victim = tank(struck.first());
      if (0 < victim.life && victim.life <= bullet_damage) victim.by = bullet.owner;
      victim.life -= bullet_damage;
      report(Hit{struck.first(), bullet.owner, at});
      return true;
    }
    return false;
  }

  bool still_matters(const Pose& bullet) const {
    return inside(starting_map, bullet.cell()) ||
           std::ranges::any_of(view_.tanks,
                               [&](const Tank& one) { return can_reach(bullet, one); });
  }

  void destroy(Seat seat, Cause cause, int turn) {
    tank(seat).out = turn;
    in_play_ = in_play_.without(Seats::only(seat));
    if (!is_duel()) report(Destroyed{seat, cause, tank(seat).by});
  }

  void report(const auto& event) {
    if (events_ != nullptr) events_->emplace_back(event);
  }

  View& view_;
  Events* events_;
  Seats in_play_;
};

void resolve_chosen(State& state, Events& events) {
  Turn opening(state.view, &events);
  opening.retire(std::exchange(state.quitting, {}));
  state.result = opening.judge("forfeit");
  if (!state.result) state.result = resolve(state.view, state.actions, &events);
  state.actions = {};
  state.chosen = {};
}

// Two, four or eight of `default_starts` are alike by symmetry. Other crowds are spaced evenly, and
// on one colour of a chessboard: tanks on unlike colours can never crash, which favours the few.
std::vector<Pose> fair_starts(int seats) {
  using enum Direction;
  switch (seats) {
    case 3:
      return {{0, 0, right}, {19, 7, down}, {7, 19, left}};
    case 5:
      return {{0, 0, right}, {16, 0, right}, {19, 11, down}, {11, 19, left}, {0, 16, up}};
    case 6:
      return {{0, 0, right},  {12, 0, right}, {19, 7, down},
              {19, 19, left}, {7, 19, left},  {0, 12, up}};
    case 7:
      return {{2, 3, right}, {10, 1, down}, {18, 3, left}, {18, 13, left},
              {13, 18, up},  {3, 18, up},   {0, 11, right}};
    default:
      return {default_starts.begin(), default_starts.begin() + seats};
  }
}

std::vector<Pose> dealt_starts(int seats, Random& random) {
  std::vector<Pose> starts = fair_starts(seats);
  if (seats == 2) return starts;
  for (Seat seat = 1; seat < seats; ++seat)
    std::swap(starts[seat], starts[random.between(0, seat)]);
  return starts;
}

}  // namespace

Seats in_play(const View& view) {
  Seats seats;
  for (Seat seat = 0; seat < std::ssize(view.tanks); ++seat) {
    if (!view.tanks[seat].out) seats.add(seat);
  }
  return seats;
}

// With the tank `along` cells ahead and `aside` cells off the line, the bullet has passed it for
// good after `last` turns.
bool can_reach(const Pose& bullet, const Tank& tank) {
  const Cell step = Pose{0, 0, bullet.dir}.ahead(1);
  const Cell gap{tank.pose.x - bullet.x, tank.pose.y - bullet.y};
  const int along = gap.x * step.x + gap.y * step.y;
  const int aside = std::abs(gap.x * step.y - gap.y * step.x);
  const int last = along + bullet_speed - aside;
  return !tank.out && last >= std::max(1, aside);
}

std::optional<Result> resolve(View& view, const Actions& actions, Events* events) {
  Turn turn(view, events);
  ++view.turn;
  turn.move(actions);
  turn.crash();
  if (auto result = turn.judge("crash")) return result;
  if (fires_on(view.turn)) turn.fire();
  turn.fly_bullets();
  if (shrinks_on(view.turn, view.shrink_every)) turn.shrink();
  turn.hurt_outsiders();
  turn.clear_wrecks();
  return turn.judge("destroyed");
}

View TankWar::set_up(const Options& options, int seats, Random& random) {
  if (!life_range.contains(options.life)) {
    throw Refusal(code::bad_options, "Life must be from 1 to 1000000.");
  }
  if (!shrink_every_range.contains(options.shrink_every)) {
    throw Refusal(code::bad_options, "The map must shrink every 4 to 32 turns.");
  }
  const auto starts = options.tanks ? *options.tanks : dealt_starts(seats, random);
  if (std::ssize(starts) != seats) {
    throw Refusal(code::bad_options,
                  std::format("There are {} starts for {} players.", starts.size(), seats));
  }
  View view{.tanks = {}, .bullets = {}, .shrink_every = options.shrink_every};
  for (const Pose& start : starts) {
    if (!inside(starting_map, start.cell())) {
      throw Refusal(code::bad_options, "Tanks must start on the map: x and y from 0 to 19.");
    }
    if (std::ranges::count(starts, start.cell(), &Pose::cell) > 1) {
      throw Refusal(code::bad_options, "The tanks must start on different cells.");
    }
    view.tanks.push_back({start, options.life});
  }
  return view;
}

bool TankWar::made_up(const Options& options) {
  return options.tanks && *options.tanks != std::vector{default_starts[0], default_starts[1]};
}

int TankWar::seats(const View& view) { return static_cast<int>(view.tanks.size()); }

Seats TankWar::out(const View& view) {
  return Seats::from_bits((1U << seats(view)) - 1).without(in_play(view));
}

Seats TankWar::waiting(const State& state) {
  return state.result ? Seats() : in_play(state.view).without(state.chosen);
}

std::optional<Refusal> TankWar::check(const State& /*state*/, Seat /*seat*/,
                                      const Command<Move>& command) {
  if (command.verb == Verb::move) return std::nullopt;
  return Refusal(code::illegal, "Tank War has no roll or undo. Move forward, left or right.");
}

void TankWar::play(State& state, Seat seat, const Command<Move>& command, Random& /*random*/,
                   std::vector<Event>& events) {
  if (state.view.tanks[seat].out) return;  // They only leave.
  if (command.verb == Verb::quit && seats(state.view) == 2) {
    events.emplace_back(Quit{seat});
    state.result = Result{Seats::only(1 - seat), "forfeit"};
    return;
  }
  state.chosen.add(seat);
  state.actions[seat] = command.move.action;
  if (command.verb == Verb::quit) state.quitting.add(seat);
  if (waiting(state).empty() || in_play(state.view).without(state.quitting).size() < 2) {
    resolve_chosen(state, events);
  }
}

void TankWar::time_out(State& state, std::vector<Event>& events) {
  for (const Seat seat : waiting(state)) events.emplace_back(Timeout{seat});
  resolve_chosen(state, events);
}

int TankWar::merit(const View& view, Seat seat) { return view.tanks[seat].out.value_or(0); }

Millis TankWar::duration(const Event& event) {
  return Millis(std::visit(
      Overloaded{[](Moved moved) { return 240 / moved.together.value_or(2); },
                 [](Hit) { return 350; }, [](Crashed) { return 600; }, [](Shrank) { return 250; },
                 [](Destroyed) { return 300; }, [](auto) { return 0; }},
      event));
}

}  // namespace parlor::tankwar
