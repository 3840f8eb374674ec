#pragma once

#include "protocol/games/common.hpp"

namespace parlor::json {

template <>
inline constexpr std::array<std::string_view, 4> words<tankwar::Direction>{"left", "up", "right",
                                                                           "down"};
template <>
inline constexpr std::array<std::string_view, 3> words<tankwar::Action>{"forward", "left", "right"};
template <>
inline constexpr std::array<std::string_view, 4> words<tankwar::Destroyed::Cause>{
    "shot", "crash", "outside", "quit"};

template <>
struct Fields<tankwar::Cell> {
  static void fields(auto& f, auto& cell) {
    // A tank outside the map loses a life a turn, which bounds how far anything gets.
    constexpr Bounds reachable =
        within({-5 * tankwar::life_range.max, 5 * tankwar::life_range.max});
    f("x", cell.x, reachable);
    f("y", cell.y, reachable);
  }
};

template <>
struct Fields<tankwar::Pose> {
  static void fields(auto& f, auto& pose) {
    Fields<tankwar::Cell>::fields(f, pose);
    f("dir", pose.dir);
  }
};

template <>
struct Fields<tankwar::Tank> {
  static void fields(auto& f, auto& tank) {
    flatten(f, tank.pose);
    f("life", tank.life, within({-100, tankwar::life_range.max}));
    f.added("out", tank.out, a_count);
    f.optional("by", tank.by, a_seat);
  }
};

template <>
struct Fields<tankwar::Bullet> {
  static void fields(auto& f, auto& bullet) {
    flatten(f, bullet.pose);
    f("owner", bullet.owner, a_seat);
  }
};

template <>
struct Fields<tankwar::Options> {
  static void fields(auto& f, auto& options) {
    f.optional("life", options.life, within(tankwar::life_range));
    f.optional("shrink_every", options.shrink_every, within(tankwar::shrink_every_range));
    f.optional("tanks", options.tanks, sized(TankWar::players));
  }
};

template <>
struct Fields<tankwar::View> {
  static void fields(auto& f, auto& view) {
    f("turn", view.turn, a_count);
    f("bounds", view.bounds);
    f.optional("shrink_every", view.shrink_every, within(tankwar::shrink_every_range));
    f("tanks", view.tanks, sized(TankWar::players));
    f("bullets", view.bullets);
    f.seats_are(view.tanks.size());
  }
};

template <>
struct Fields<tankwar::Move> {
  static void fields(auto& f, auto& move) { f("action", move.action); }
};

template <>
struct Fields<tankwar::Moved> {
  static constexpr std::string_view type = "moved";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    f("action", event.action);
    f.optional("together", event.together, within(TankWar::players));
  }
};

template <>
struct Fields<tankwar::Crashed> {
  static constexpr std::string_view type = "crashed";
  static void fields(auto& f, auto& event) { flatten(f, event.cell); }
};

template <>
struct Fields<tankwar::Fired> {
  static constexpr std::string_view type = "fired";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    flatten(f, event.bullet);
  }
};

template <>
struct Fields<tankwar::Hit> {
  static constexpr std::string_view type = "hit";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    f("by", event.by, a_seat);
    flatten(f, event.bullet);
  }
};

template <>
struct Fields<tankwar::Shrank> {
  static constexpr std::string_view type = "shrank";
  static void fields(auto& f, auto& event) { flatten(f, event.bounds); }
};

template <>
struct Fields<tankwar::Outside> : SeatOnly {
  static constexpr std::string_view type = "outside";
};

template <>
struct Fields<tankwar::Destroyed> {
  static constexpr std::string_view type = "destroyed";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    f("cause", event.cause);
    f("by", event.by, a_seat);
  }
};

}  // namespace parlor::json
