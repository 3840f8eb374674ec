#include "games/zapper/rules.hpp"

#include "games/seating.hpp"

namespace parlor::zapper {
namespace {

Seats able_to_shoot(const View& view) {
  Seats seats;
  for (Seat seat = 0; seat < std::ssize(view.players); ++seat) {
    if (!view.players[seat].left && view.players[seat].shots_left > 0) seats.add(seat);
  }
  return seats;
}

// The one player with the top score among those who stayed. Nobody if it is shared.
Seats sole_leader(const View& view) {
  Seats leaders;
  int best = -1;
  for (Seat seat = 0; seat < std::ssize(view.players); ++seat) {
    const Player& player = view.players[seat];
    if (player.left || player.score < best) continue;
    leaders = player.score > best ? Seats::only(seat) : Seats();
    best = player.score;
  }
  return leaders;
}

std::optional<Result> judge_round(const View& view) {
  if (still_playing(view.players).empty()) return Result{{}, "forfeit"};
  if (view.bugs.empty()) return Result{sole_leader(view), "cleared"};
  if (!able_to_shoot(view).empty()) return std::nullopt;
  return Result{view.players.size() == 1 ? Seats() : sole_leader(view), "out_of_shots"};
}

void pass_turn(View& view) {
  view.current = next_after(view.current, able_to_shoot(view));
  ++view.turn;
}

void shoot(View& view, Point at, Events& events) {
  Shot shot{view.current, at, {}};
  std::erase_if(view.bugs, [&](const Bug& bug) {
    if (bug.hit_by(at)) shot.zapped.push_back(bug);
    return bug.hit_by(at);
  });
  const int zapped = static_cast<int>(shot.zapped.size());
  view.players[view.current].score += zapped;
  --view.players[view.current].shots_left;
  view.marks.push_back({at, view.current, zapped});
  events.emplace_back(std::move(shot));
}

}  // namespace

View Zapper::set_up(const Options& options, int seats, Random& random) {
  if (!bug_count.contains(options.bugs)) {
    throw Refusal(code::bad_options, "Choose from 5 to 20 bugs.");
  }
  View view;
  view.players.assign(seats, {.shots_left = shots_per_bug * options.bugs});
  view.bugs.resize(options.bugs);
  for (Bug& bug : view.bugs) {
    bug = {random.between(bug_x.min, bug_x.max), random.between(bug_y.min, bug_y.max)};
  }
  return view;
}

bool Zapper::made_up(const Options& /*options*/) { return false; }

int Zapper::seats(const View& view) { return static_cast<int>(view.players.size()); }

Seats Zapper::waiting(const State& state) {
  return state.result ? Seats() : Seats::only(state.view.current);
}

std::optional<Refusal> Zapper::check(const State& /*state*/, Seat /*seat*/,
                                     const Command<Move>& command) {
  if (command.verb != Verb::move) {
    return Refusal(code::illegal, "Bug Zapper has no roll or undo. Shoot at an x and a y.");
  }
  if (!field_x.contains(command.move.x) || !field_y.contains(command.move.y)) {
    return Refusal(code::illegal, "That is off the field: x is 0 to 639 and y is 0 to 479.");
  }
  return std::nullopt;
}

void Zapper::play(State& state, Seat seat, const Command<Move>& command, Random& /*random*/,
                  std::vector<Event>& events) {
  if (command.verb == Verb::quit) {
    state.view.players[seat].left = true;
    events.emplace_back(Quit{seat});
  } else {
    shoot(state.view, command.move, events);
  }
  if (seat == state.view.current) pass_turn(state.view);
  state.result = judge_round(state.view);
}

void Zapper::time_out(State& state, std::vector<Event>& events) {
  --state.view.players[state.view.current].shots_left;
  events.emplace_back(Timeout{state.view.current});
  pass_turn(state.view);
  state.result = judge_round(state.view);
}

int Zapper::merit(const View& view, Seat seat) { return view.players[seat].score; }

Millis Zapper::duration(const Event& event) {
  const auto* shot = std::get_if<Shot>(&event);
  if (shot == nullptr) return Millis(0);
  return Millis(shot->zapped.empty() ? 300 : 1000);
}

}  // namespace parlor::zapper
