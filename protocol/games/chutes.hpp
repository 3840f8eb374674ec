#pragma once

#include "protocol/games/common.hpp"

namespace parlor::json {

template <>
inline constexpr std::array<std::string_view, 2> words<chutes::Variant>{"standard", "classic"};
template <>
inline constexpr std::array<std::string_view, 3> words<chutes::Dice>{"2d6", "1d12", "1d6"};
template <>
inline constexpr std::array<std::string_view, 2> words<chutes::Entry>{"six", "any"};

inline constexpr Bounds a_tile = within({1, chutes::last_tile});
inline constexpr Bounds a_tile_or_off = within({chutes::off_board, chutes::last_tile});
inline constexpr Bounds a_roll{.value = {1, 12}, .size = {1, 2}};
inline constexpr Bounds some_jumps = sized({0, chutes::last_tile / 2});

struct TwoTiles {
  static constexpr bool positional = true;
  static void fields(auto& f, auto& span) {
    f("from", span.from, a_tile);
    f("to", span.to, a_tile);
  }
};
template <>
struct Fields<chutes::Jump> : TwoTiles {};
template <>
struct Fields<chutes::Walk> : TwoTiles {};

template <>
struct Fields<chutes::Options> {
  static void fields(auto& f, auto& options) {
    f.optional("variant", options.variant);
    f.optional("dice", options.dice);
    f.optional("jumps", options.jumps, some_jumps);
    f.optional("entry", options.entry);
  }
};

template <>
struct Fields<chutes::Pawn> {
  static void fields(auto& f, auto& pawn) {
    f("tile", pawn.tile, a_tile_or_off);
    f("undos", pawn.undos, within({0, chutes::max_undos}));
    f("rerolls", pawn.rerolls, within({0, chutes::max_rerolls}));
    f("moves", pawn.moves, sized({0, chutes::max_undos}));
    f.optional("left", pawn.left);
  }
};

template <>
struct Fields<chutes::View> {
  static void fields(auto& f, auto& view) {
    f("turn", view.turn, a_count);
    f("current", view.current, a_seat);
    f("variant", view.board.variant);
    f("dice_kind", view.board.dice);
    f.optional("entry", view.board.entry);
    f("jumps", view.board.jumps, some_jumps);
    f("pawns", view.pawns, sized(Chutes::players));
    f("dice", view.roll, a_roll);
    f.seats_are(view.pawns.size());
  }
};

template <>
struct Fields<chutes::Move> {
  static void fields(auto& /*f*/, auto& /*move*/) {}
};

template <>
struct Fields<chutes::Rolled> {
  static constexpr std::string_view type = "rolled";
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    f("dice", event.dice, a_roll);
    f("again", event.again);
  }
};

template <>
struct Fields<chutes::Passed> : SeatOnly {
  static constexpr std::string_view type = "passed";
};

template <>
struct Fields<chutes::Undid> : SeatOnly {
  static constexpr std::string_view type = "undid";
};

struct PawnTravel {
  static void fields(auto& f, auto& event) {
    f("seat", event.seat, a_seat);
    f("from", event.from, a_tile_or_off);
    f("to", event.to, a_tile);
  }
};
template <>
struct Fields<chutes::Walked> : PawnTravel {
  static constexpr std::string_view type = "walked";
};
template <>
struct Fields<chutes::Jumped> : PawnTravel {
  static constexpr std::string_view type = "jumped";
};

}  // namespace parlor::json
