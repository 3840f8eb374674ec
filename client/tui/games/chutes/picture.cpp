#include "client/tui/games/chutes/picture.hpp"

#include <format>

#include "client/tui/games/play_status.hpp"

namespace parlor::tui {
namespace {

constexpr std::array<Colour, 2> tile_papers{230, 223};
constexpr Colour lit_paper = 226;
constexpr Colour number_ink = 240;
// Neighbours get different shades, which tells two lines apart where they cross.
constexpr std::array<Colour, 3> ladder_inks{28, 30, 22};
constexpr std::array<Colour, 3> chute_inks{160, 125, 196};

Rect shifted(Rect room, Point by) {
  return {room.x + by.x, room.y + by.y, room.width, room.height};
}

char32_t route_symbol(Point before, Point at, Point after, bool ladder) {
  const std::u32string_view symbols = ladder ? U"╪╫╔╗╚╝" : U"─│╭╮╰╯";
  if (before.y == after.y) return symbols[0];
  if (before.x == after.x) return symbols[1];
  const bool leftwards = std::min(before.x, after.x) < at.x;
  const bool upwards = std::min(before.y, after.y) < at.y;
  return symbols[2 + (upwards ? 2 : 0) + (leftwards ? 1 : 0)];
}

Colour jump_ink(const chutes::Jump& jump) {
  const int diagonal = chutes::row_of(jump.from) + chutes::column_of(jump.from);
  return (jump.is_ladder() ? ladder_inks : chute_inks)[diagonal % ladder_inks.size()];
}

void draw_route(Canvas& canvas, Point corner, const BoardPlan& plan, std::size_t index, bool lit) {
  const auto& route = plan.routes[index];
  const Style style{jump_ink(plan.jumps[index]), lit ? lit_paper : colour::beneath, true};
  for (std::size_t step = 1; step + 1 < route.size(); ++step) {
    canvas.put(
        corner + route[step],
        route_symbol(route[step - 1], route[step], route[step + 1], plan.jumps[index].is_ladder()),
        style);
  }
}

void draw_jump_ends(Canvas& canvas, Point corner, const BoardPlan& plan, const chutes::Jump& jump) {
  const Colour ink = jump_ink(jump);
  const Rect sign = shifted(plan.sign(jump), corner);
  canvas.fill(sign, style::badge(ink));
  canvas.write(sign, std::format("{:2}", jump.from), style::badge(ink));
  canvas.write(sign.below(1), std::format("{}{}", jump.is_ladder() ? "↑" : "↓", jump.to),
               style::badge(ink));
  canvas.write(shifted(plan.tile(jump.to), corner), std::format("{:2}◄", jump.to),
               style::strong(ink));
}

}  // namespace

Size tile_size(Size room) {
  const int height = std::clamp(room.height / 10, 2, 5);
  const int width = std::clamp(room.width / 10, 5, 3 * height + 1);
  return {width, std::min(height, std::max(2, (width + 1) / 2))};
}

void draw_tiles(Canvas& canvas, Point corner, const BoardPlan& plan, std::optional<int> target) {
  const bool painted = canvas.look().painted;
  for (int number = 1; number <= chutes::last_tile; ++number) {
    const Rect tile = shifted(plan.tile(number), corner);
    const bool goal = number == chutes::last_tile;
    canvas.fill(tile, {.paper = number == target ? lit_paper
                                : goal           ? Colour{220}
                                                 : tile_papers[number % 2]});
    canvas.write(tile, std::format("{:2}", number),
                 {painted ? number_ink : colour::terminal, colour::beneath, goal});
  }
  for (std::size_t index = 0; index < plan.jumps.size(); ++index)
    draw_route(canvas, corner, plan, index, false);
  for (std::size_t index = 0; index < plan.jumps.size(); ++index) {
    if (plan.jumps[index].from == target) draw_route(canvas, corner, plan, index, true);
  }
  for (const auto& jump : plan.jumps) draw_jump_ends(canvas, corner, plan, jump);
  if (target && !painted) {
    canvas.write(shifted(plan.tile(*target), corner), std::format("{:2}*", *target),
                 style::selected);
  }
}

void draw_pawns(Canvas& canvas, Point corner, const BoardPlan& plan,
                const std::vector<PawnPlace>& pawns) {
  const Rect tray{corner.x - tray_width,
                  corner.y + 10 * plan.tile_size.height - Chutes::players.max - 2, tray_width,
                  Chutes::players.max + 2};
  canvas.outline(tray, style::muted);
  canvas.write(tray.row(-1), "Tray", style::muted, Align::centre);

  for (const PawnPlace& pawn : pawns) {
    Rect room = tray.inset(1, 1).row(pawn.seat);
    if (pawn.riding) {
      room = {corner.x + pawn.riding->x - 1, corner.y + pawn.riding->y, 3, 1};
    } else if (pawn.tile != chutes::off_board) {
      int sharing = 0;
      int place = 0;
      for (const PawnPlace& other : pawns) {
        if (other.tile != pawn.tile || other.riding) continue;
        if (other.seat == pawn.seat) place = sharing;
        ++sharing;
      }
      room = shifted(plan.tile(pawn.tile), corner).row(1);
      room.width = std::min(3, room.width / sharing);
      room.x += place * room.width;
    }
    canvas.fill(room, badge_of(pawn.seat));
    canvas.write(room, utf8(letter_of(pawn.seat)), badge_of(pawn.seat), Align::centre);
  }
}

void draw_die(Canvas& canvas, Point corner, std::optional<int> value, chutes::Dice dice) {
  constexpr std::array<std::string_view, 6> pips{"    o    ", "o       o", "o   o   o",
                                                 "o o   o o", "o o o o o", "o oo oo o"};
  const Rect face{corner.x, corner.y, die_size.width, die_size.height};
  const Style style{colour::black, value ? Colour{253} : Colour{248}, false, !value, true};
  canvas.fill(face, style);
  if (!value || dice == chutes::Dice::one_d12 || *value > std::ssize(pips)) {
    canvas.write(face.row(1), value ? std::to_string(*value) : "?", style, Align::centre);
    return;
  }
  for (int spot = 0; spot < 9; ++spot) {
    if (pips[*value - 1][spot] == 'o')
      canvas.put(corner + Point{1 + spot % 3 * 2, spot / 3}, U'●', style);
  }
}

void draw_chutes_poster(Pixels& picture) {
  constexpr std::array<std::string_view, 7> die{"wwwwwww", "wkwwwkw", "wwwwwww", "wwwkwww",
                                                "wwwwwww", "wkwwwkw", "wwwwwww"};
  constexpr std::array<std::string_view, 6> pawn{" ppp ", " ppp ", "  p  ",
                                                 " ppp ", " ppp ", "ppppp"};
  const Rect area = picture.area();
  for (int y = 0; y < area.height; y += 6) {
    for (int x = -2; x < area.width; x += 6)
      picture.fill({x, y, 6, 6}, tile_papers[(x + 2 + y) / 6 % 2]);
  }
  for (int y = 1; y < area.height - 1; ++y) {
    picture.fill({3, y, 6, 1}, y % 3 == 2 ? Colour{34} : picture.at({5, y}));
    for (const int x : {3, 8}) picture.set({x, y}, ladder_inks[0]);
    const int bend = 31 + rounded(3 * std::sin(y / 2.5));
    picture.fill({bend - 2, y, 5, 1}, chute_inks[0]);
    picture.fill({bend - 1, y, 3, 1}, 210);
  }
  picture.fill({16, 2, 7, 7}, 248);
  picture.stamp({15, 1, 7, 7}, die, {"wk", {colour::white, colour::black}});
  for (const Seat seat : {0, 1})
    picture.stamp({12 + 7 * seat, 11, 5, 6}, pawn, {"p", {colour::seats[seat]}});
}

}  // namespace parlor::tui
