#include <format>

#include "client/tui/games/chutes/kit.hpp"
#include "client/tui/games/chutes/picture.hpp"

namespace parlor::tui {
namespace {

class ChutesView final : public ViewOfGame<Chutes> {
 public:
  std::vector<LogLine> show(const reply::State& state, const PlayStatus& status) override {
    auto lines = ViewOfGame::show(state, status);
    captions_ = lines;
    objection_.clear();
    return lines;
  }

  Rect draw_board(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    constexpr int caption_rows = 2;
    const int least_panel = room.width < 100 ? 25 : 30;
    const Size tile =
        tile_size({room.width - tray_width - least_panel, room.height - caption_rows});
    if (plan_.tile_size != tile || plan_.jumps != view().board.jumps)
      plan_ = BoardPlan(view().board.jumps, tile);

    const auto [all, panel] =
        board_and_panel(room, {tray_width + 10 * tile.width, 10 * tile.height + caption_rows});
    const Rect board = all.beyond(tray_width).inset(0, 1);
    draw_tiles(canvas, board.corner(), plan_, status.busy() ? std::nullopt : landing(view()));
    draw_pawns(canvas, board.corner(), plan_, pawn_places(status));
    const LogLine said = line_under_board(status);
    canvas.write(all.below(all.height - 1), said.text, said.style, Align::centre);
    return panel.below(1);
  }

  Rect draw_panel(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    Pen pen(canvas, room);
    write_turn(canvas, pen, status, Seats::only(mover(status)));
    draw_dice(canvas, pen.next_line().rest(), status);
    pen.next_line(die_size.height + 1);

    const auto places = pawn_places(status);
    for (Seat seat = 0; seat < std::ssize(view().pawns); ++seat) {
      const auto place = std::ranges::find(places, seat, &PawnPlace::seat);
      pen.write_right(place == places.end()              ? "left"
                      : place->tile == chutes::off_board ? "tray"
                                                         : std::to_string(place->tile));
      write_player(pen, status, seat);
      pen.next_line();
      if (view().board.variant == chutes::Variant::classic) continue;
      const auto& pawn = view().pawns[seat];
      pen.line("    " + counted(pawn.undos, "undo") + "  " + counted(pawn.rerolls, "re-roll"),
               style::muted);
    }
    return pen.rest();
  }

  bool plays_with(Key pressed) const override { return verb_for(pressed).has_value(); }

  Hints hints(const PlayStatus& status) const override {
    if (!status.may_act(view().current) || mover(status) != view().current || passes_by_itself())
      return {};
    const auto open = [&](Verb verb) {
      return !status.busy() && !objection(view().current, {verb});
    };
    const bool rolled = view().roll.has_value();
    Hints all{{"Space",
               !rolled                    ? "roll"
               : view().roll_is_useless() ? "pass"
                                          : "move",
               open(next_step())}};
    if (view().board.variant == chutes::Variant::classic) return all;
    all.push_back({"R", "re-roll", rolled && open(Verb::roll)});
    all.push_back({"U", "undo", open(Verb::undo)});
    return all;
  }

  std::optional<SeatCommand> press(Key pressed, const PlayStatus& status) override {
    const auto verb = verb_for(pressed);
    if (!verb || !status.may_act(view().current) || changing_hands(status)) return std::nullopt;
    const auto refused = objection(view().current, {*verb});
    objection_ = refused && !passes_by_itself() ? refused->what() : "";
    return refused ? std::nullopt : std::optional(seat_command(view().current, {*verb}));
  }

 private:
  Verb next_step() const { return view().roll ? Verb::move : Verb::roll; }

  bool passes_by_itself() const { return Chutes::must_pass({view()}); }

  std::optional<Verb> verb_for(Key pressed) const {
    const std::array<std::pair<Key, Verb>, 5> keys{{{U' ', next_step()},
                                                    {key::enter, next_step()},
                                                    {U'r', Verb::roll},
                                                    {U'm', Verb::move},
                                                    {U'u', Verb::undo}}};
    const auto found = std::ranges::find(keys, folded(pressed), &std::pair<Key, Verb>::first);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
  }

  LogLine line_under_board(const PlayStatus& status) const {
    if (!objection_.empty()) return {objection_, style::warning};
    if (view().roll && !status.busy() && !status.over) {
      const Caption told = forecast(view());
      const bool plain_move = told.tone == Tone::plain && landing(view());
      return {told.text, plain_move ? style::bold : style_of(told.tone)};
    }
    LogLine latest;
    for (const LogLine& line : captions_) {
      if (line.progress <= status.progress) latest = line;
    }
    return latest;
  }

  void draw_dice(Canvas& canvas, Rect room, const PlayStatus& status) const {
    const auto& roll = view().roll || !status.busy() ? view().roll : before().roll;
    for (int die = 0; die < chutes::dice_count(view().board.dice); ++die) {
      const bool known = roll && die < std::ssize(*roll);
      draw_die(canvas, room.corner(), known ? std::optional((*roll)[die]) : std::nullopt,
               view().board.dice);
      room = room.beyond(die_size.width + 1);
    }
    if (roll) canvas.write(room.row(1), std::format("= {}", chutes::total_of(*roll)), style::bold);
  }

  // The cell `part` of the way along the jump between two tiles, whichever way it is taken.
  std::optional<Point> ride(int from, int to, double part) const {
    for (std::size_t index = 0; index < plan_.jumps.size(); ++index) {
      const bool backwards = plan_.jumps[index] == chutes::Jump{to, from};
      if (!backwards && plan_.jumps[index] != chutes::Jump{from, to}) continue;
      const auto& route = plan_.routes[index];
      return route[rounded((backwards ? 1 - part : part) * static_cast<double>(route.size() - 1))];
    }
    return std::nullopt;
  }

  PawnPlace place_of(Seat seat, const PlayStatus& status) const {
    for (const TimedEvent& timed : timed_events()) {
      if (status.progress >= timed.end) continue;
      const double part = timed.part(status);
      if (const auto* walk = std::get_if<chutes::Walked>(&timed.event);
          walk != nullptr && walk->seat == seat) {
        const int steps = static_cast<int>(std::ceil(part * std::abs(walk->to - walk->from)));
        return {seat, walk->from + (walk->to < walk->from ? -steps : steps)};
      }
      if (const auto* jump = std::get_if<chutes::Jumped>(&timed.event);
          jump != nullptr && jump->seat == seat) {
        return {seat, jump->from, ride(jump->from, jump->to, part)};
      }
    }
    return {seat, view().pawns[seat].tile};
  }

  std::vector<PawnPlace> pawn_places(const PlayStatus& status) const {
    std::vector<PawnPlace> places;
    for (Seat seat = 0; seat < std::ssize(view().pawns); ++seat) {
      if (!view().pawns[seat].left) places.push_back(place_of(seat, status));
    }
    return places;
  }

  mutable BoardPlan plan_;  // Routing is too slow to repeat for every frame.
  std::vector<LogLine> captions_;
  std::string objection_;
};

}  // namespace

std::unique_ptr<GameView> make_chutes_view() { return std::make_unique<ChutesView>(); }

}  // namespace parlor::tui
