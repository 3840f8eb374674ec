#include <algorithm>
#include <format>

#include "protocol/wording/wording.hpp"

namespace parlor {
namespace {

using tankwar::Action;
using tankwar::Pose;

// How many turns from now the first one comes for which `happens`, counting the coming one as 1.
std::optional<int> turns_until(auto happens, int turn) {
  for (int ahead = 1; ahead <= tankwar::shrink_every_range.max; ++ahead) {
    if (happens(turn + ahead)) return ahead;
  }
  return std::nullopt;
}

std::optional<int> turns_until_shrink(const tankwar::View& view) {
  return turns_until([&](int turn) { return tankwar::shrinks_on(turn, view.shrink_every); },
                     view.turn);
}

Caption countdown(std::string_view subject, std::optional<int> turns) {
  if (!turns) return {"Nothing is left of the map", Tone::danger};
  if (*turns == 1) return {std::format("{} this turn", subject), Tone::warning};
  return {std::format("{} in {} turns", subject, *turns)};
}

// Tries the move against each that the others have, so that it tells nothing of those chosen.
Choice tank_choice(const tankwar::View& view, Seat seat, Action action) {
  constexpr int replies = tankwar::all_actions.size();
  const Pose pose = view.tanks[seat].pose.after(action);
  int crashes = 0;
  int hits = 0;
  bool outside = false;
  for (const Action reply : tankwar::all_actions) {
    tankwar::View next = view;
    tankwar::Events events;
    tankwar::Actions actions;
    actions.fill(reply);
    actions[seat] = action;
    tankwar::resolve(next, actions, &events);
    const auto is_our_crash = [&](const tankwar::Event& event) {
      const auto* crash = std::get_if<tankwar::Crashed>(&event);
      return crash != nullptr && crash->cell == pose.cell();
    };
    crashes += std::ranges::any_of(events, is_our_crash) ? 1 : 0;
    outside = outside || !tankwar::inside(next.bounds, pose.cell());
    const auto hits_us = [&](const tankwar::Event& event) {
      const auto* hit = std::get_if<tankwar::Hit>(&event);
      return hit != nullptr && hit->seat == seat;
    };
    hits += std::ranges::any_of(events, hits_us) ? 1 : 0;
  }

  const bool struck = hits > 0 && hits >= replies - crashes;
  std::string text = std::format("to {},{}", pose.x, pose.y);
  if (outside) text += ", off the map";
  if (hits > 0) text += struck ? ", into a bullet's path" : ", where a shot may hit";
  if (crashes > 0) text += ", where the tanks may crash";
  const Tone tone = outside || struck    ? Tone::danger
                    : hits + crashes > 0 ? Tone::warning
                                         : Tone::plain;
  constexpr std::array labels{"Forward", "Left", "Right"};
  return {{text, tone}, seat, Verb::move, labels.at(static_cast<std::size_t>(action)),
          action,       pose};
}

std::string tankwar_summary(const tankwar::View& view, const SeatNames& names) {
  std::string text;
  for (const Seat seat : tankwar::in_play(view)) {
    const auto& [pose, life, out, by] = view.tanks[seat];
    text += std::format("{} is at {},{}{}, facing {}, with {} life. ", names[seat], pose.x, pose.y,
                        tankwar::inside(view.bounds, pose.cell()) ? "" : ", off the map",
                        json::word_for(pose.dir), std::max(0, life));
  }
  text += view.bounds.min > view.bounds.max
              ? "Nothing is left of the map."
              : std::format("The map runs from {0},{0} at the top left to {1},{1}.",
                            view.bounds.min, view.bounds.max);
  // Far from the map there can be thousands.
  constexpr std::size_t most_told = 6;
  std::vector<std::string> bullets;
  for (const auto& [pose, owner] : view.bullets) {
    const auto in_reach = [&at = pose](const auto& tank) { return tankwar::can_reach(at, tank); };
    if (bullets.size() < most_told && std::ranges::any_of(view.tanks, in_reach))
      bullets.push_back(std::format("{},{} flying {}", pose.x, pose.y, json::word_for(pose.dir)));
  }
  return bullets.empty() ? text : text + " Bullets to mind: " + listed(bullets) + ".";
}

// One caption stands for all the guns.
Caption volley(Seat seat, const tankwar::View& view) {
  const auto has_fired = [&](const tankwar::Tank& tank) {
    return !tank.out || (tank.out == view.turn && tank.life <= 0);
  };
  if (std::ranges::find_if(view.tanks, has_fired) - view.tanks.begin() != seat) return {};
  return {view.tanks.size() == 2 ? "Both tanks fire" : "All tanks fire"};
}

Caption hit_caption(const tankwar::Hit& hit, const tankwar::View& view, const SeatNames& names) {
  const std::string& name = names[hit.seat];
  const std::string what = view.tanks.size() == 2 ? name + " is hit"
                           : hit.by == hit.seat   ? name + " is hit by their own shot"
                                                  : std::format("{} hits {}", names[hit.by], name);
  return {std::format("{}, -{}", what, tankwar::bullet_damage), Tone::danger};
}

Caption downfall(const tankwar::Destroyed& event, const SeatNames& names) {
  using Cause = tankwar::Destroyed::Cause;
  const std::string& name = names[event.seat];
  if (event.cause == Cause::quit) return {};
  if (event.by == event.seat) return {name + " is destroyed by their own shot", Tone::danger};
  if (event.by) {
    return {std::format("{} {} {}", names[*event.by],
                        event.cause == Cause::crash ? "rams" : "shoots down", name),
            Tone::danger};
  }
  return {
      name + (event.cause == Cause::crash ? " is wrecked in the crash" : " is lost off the map"),
      Tone::danger};
}

Ending crowd_ending(const PlacedResult& result, const tankwar::View& view, const SeatNames& names) {
  const auto fate = [&](Seat seat) -> std::string {
    const tankwar::Tank& tank = view.tanks[seat];
    if (!tank.out) return std::format("with {} life left", tank.life);
    const auto fell_beside = [&](const tankwar::Tank& other) {
      return other.out == tank.out && other.pose.cell() == tank.pose.cell();
    };
    if (tank.life > 0 && !tank.by && std::ranges::count_if(view.tanks, fell_beside) == 1)
      return "gave up";
    return std::format("out on turn {}{}", *tank.out, tank.by ? " to " + names[*tank.by] : "");
  };
  const std::string how =
      result.winners.empty() ? "The last tanks fell together." : "The last tank standing.";
  return {{how + places_text(result, names, TankWar::seats(view), fate)},
          result.winners.empty() ? "First place is shared" : ""};
}

}  // namespace

const About& about(TankWar /*game*/) {
  static const About told{
      .blurb =
          "Up to eight tanks move at the same instant on a map that keeps shrinking. Be the last "
          "one.",
      .rules =
          "All tanks move at once, and nobody sees another's move first. Go forward, or "
          "turn left or right as the driver sees it; a tank then always advances one cell. {}A "
          "missed deadline plays forward.\n\n"
          "Guns fire on turns 1, 4, 7 and so on. A new shot covers the cells 2, 3 and 4 ahead, "
          "then flies two cells a turn. A hit takes 2 life.\n\n"
          "Every 16 turns (6 in Blitz) the map loses its outer ring. A tank outside loses 1 life a "
          "turn.\n\n"
          "A tank with no life is out, and the last one wins. Of tanks that meet on one cell, only "
          "one with the most life drives on. "
          "Quitting forfeits.",
      .plain_part = "",
      .options = {
          {"Life",
           {{"3", R"({"life":3})"},
            {"5", R"({"life":5})"},
            {"10", R"({"life":10})"},
            {"20", R"({"life":20})"}},
           1},
          {"Map", {{"Usual", R"({"shrink_every":16})"}, {"Blitz", R"({"shrink_every":6})"}}, 0}}};
  return told;
}

Caption caption(const tankwar::Event& event, const tankwar::View& view, const SeatNames& names) {
  return std::visit(
      Overloaded{
          [&](Timeout e) { return Caption{names[e.seat] + " ran out of time", Tone::warning}; },
          [&](Quit e) { return Caption{names[e.seat] + " gave up", Tone::warning}; },
          [&](tankwar::Moved e) {
            if (e.action == Action::forward || e.together) return Caption{};
            return Caption{std::format("{} turns {}", names[e.seat], json::word_for(e.action)),
                           Tone::quiet};
          },
          [&](tankwar::Fired e) { return volley(e.seat, view); },
          [&](const tankwar::Destroyed& e) { return downfall(e, names); },
          [&](tankwar::Hit e) { return hit_caption(e, view, names); },
          [](tankwar::Crashed) { return Caption{"Crash!", Tone::danger}; },
          [](tankwar::Shrank) { return Caption{"The border closes in", Tone::warning}; },
          [&](tankwar::Outside e) {
            return Caption{names[e.seat] + " is outside, -1", Tone::danger};
          }},
      event);
}

Ending ending(const PlacedResult& result, const tankwar::View& view, const SeatNames& names) {
  if (view.tanks.size() > 2) return crowd_ending(result, view, names);
  const bool draw = result.winners.empty();
  const std::string& loser = names[result.winners.contains(0) ? 1 : 0];
  if (result.reason == "forfeit") return {{loser + " gave up."}};
  if (result.reason == "crash") {
    return {{std::format("The tanks crashed on turn {}, {}.", view.turn,
                         draw ? "with equal life" : "and " + loser + " had less life")}};
  }
  return {{std::format("{} destroyed on turn {}.", draw ? "Both tanks were" : loser + " was",
                       view.turn)}};
}

std::vector<Caption> forecasts(const tankwar::View& view) {
  return {countdown("Guns fire", turns_until(tankwar::fires_on, view.turn)),
          countdown("Border closes", turns_until_shrink(view))};
}

bool is_closing(const tankwar::View& view) {
  constexpr int warning_turns = 3;
  const auto turns = turns_until_shrink(view);
  return turns && *turns <= warning_turns;
}

std::array<Pose, tankwar::bullet_speed> path_of(const tankwar::Bullet& bullet) {
  std::array<Pose, tankwar::bullet_speed> path;
  for (int step = 0; step < tankwar::bullet_speed; ++step)
    path[step] = bullet.pose.advanced(step + 1);
  return path;
}

void describe(reply::Narration& into, const tankwar::View& view, Seats waiting,
              const SeatNames& names) {
  for (const Seat seat : waiting) {
    for (const Action action : tankwar::all_actions)
      into.choices.push_back(tank_choice(view, seat, action));
  }
  for (const auto& bullet : view.bullets) {
    for (const Pose& step : path_of(bullet)) into.bullet_paths.push_back(step.cell());
  }
  into.notes = forecasts(view);
  into.closing = is_closing(view);
  into.summary = tankwar_summary(view, names);
}

}  // namespace parlor
