#pragma once

#include "protocol/games/common.hpp"

namespace parlor::json {

inline constexpr Bounds some_bugs = sized({0, zapper::bug_count.max});
inline constexpr int most_shots = zapper::shots_per_bug * zapper::bug_count.max;

template <>
struct Fields<zapper::Point> {
  static void fields(auto& f, auto& point) {
    f("x", point.x, within(zapper::field_x));
    f("y", point.y, within(zapper::field_y));
  }
};

template <>
struct Fields<zapper::Bug> {
  static void fields(auto& f, auto& bug) {
    f("x", bug.x, within(zapper::bug_x));
    f("y", bug.y, within(zapper::bug_y));
  }
};

template <>
struct Fields<zapper::Options> {
  static void fields(auto& f, auto& options) {
    f.optional("bugs", options.bugs, within(zapper::bug_count));
  }
};

template <>
struct Fields<zapper::Player> {
  static void fields(auto& f, auto& player) {
    f("score", player.score, within({0, zapper::bug_count.max}));
    f("shots_left", player.shots_left, within({0, most_shots}));
    f.optional("left", player.left);
  }
};

template <>
struct Fields<zapper::Mark> {
  static void fields(auto& f, auto& mark) {
    flatten(f, mark.at);
    f("seat", mark.seat, a_seat);
    f("zapped", mark.zapped, within({0, zapper::bug_count.max}));
  }
};

template <>
struct Fields<zapper::View> {
  static void fields(auto& f, auto& view) {
    f("turn", view.turn, a_count);
    f("current", view.current, a_seat);
    f("bugs", view.bugs, some_bugs);
    f("players", view.players, sized(Zapper::players));
    f("marks", view.marks, sized({0, Zapper::players.max * most_shots}));
    f.seats_are(view.players.size());
  }
};

template <>
struct Fields<zapper::Shot> {
  static constexpr std::string_view type = "shot";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    flatten(f, event.at);
    f("zapped", event.zapped, some_bugs);
  }
};

}  // namespace parlor::json
