#include <format>

#include "client/tui/games/zapper/field.hpp"
#include "client/tui/games/zapper/kit.hpp"

namespace parlor::tui {
namespace {

class ZapperView final : public ViewOfGame<Zapper> {
 public:
  std::vector<LogLine> show(const reply::State& state, const PlayStatus& status) override {
    auto lines = ViewOfGame::show(state, status);
    if (view().turn != before().turn) complaint_.clear();
    if (view().turn == 0) aim_.press(key::clear_line);
    return lines;
  }

  Rect draw_board(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    constexpr int least_panel = 24;
    const Size size = lawn_size({room.width - least_panel, room.height - 1});
    const auto [board, panel] = board_and_panel(room, {size.width + 1, size.height + 1});
    const Rect field{board.x + 1, board.y, size.width, size.height};
    draw_field(canvas, field, status);
    draw_note(canvas, field.row(field.height - 1), status);
    draw_prompt(canvas, field.row(field.height), status);
    return panel.beyond(canvas.look().painted ? 0 : 1);
  }

  Rect draw_panel(Canvas& canvas, Rect room, const PlayStatus& status) const override {
    Pen pen(canvas, room);
    write_turn(canvas, pen, status, Seats::only(mover(status)));
    if (status.seconds_left) pen.next_line();
    for (Seat seat = 0; seat < std::ssize(view().players); ++seat) {
      const auto& player = view().players[seat];
      write_player(pen, status, seat);
      pen.next_line().line(
          std::format("    Score {}  {}", player.score,
                      player.left ? "left" : std::format("Shots {}", player.shots_left)),
          style::muted);
    }

    pen.next_line().line("Last shots", style::bold);
    const auto& marks = view().marks;
    const int rows = std::max(3, pen.rest().height - 5);
    for (auto mark = marks.rbegin(); mark != marks.rend() && mark - marks.rbegin() < rows; ++mark) {
      pen.write(utf8(letter_of(mark->seat)), style::strong(colour::seats[mark->seat]));
      pen.write(std::format(" {:3} {:3}  ", mark->at.x, mark->at.y));
      mark->zapped == 0 ? pen.line("miss", style::muted)
                        : pen.line(std::format("zap +{}", mark->zapped), style::good);
    }
    return pen.rest();
  }

  // Letters stay free for commands.
  bool plays_with(Key pressed) const override {
    return std::u32string_view(U"0123456789 ,-\n").contains(pressed);
  }

  Hints hints(const PlayStatus& status) const override {
    if (!status.may_act(view().current) || mover(status) != view().current) return {};
    return {{"0-9", "aim"}, {"Enter", "shoot", !status.busy()}};
  }

  std::optional<SeatCommand> press(Key pressed, const PlayStatus& status) override {
    complaint_.clear();
    unfired_ = false;
    if (pressed != key::enter) {
      if (!is_text(pressed) || plays_with(pressed)) aim_.press(pressed);
      return std::nullopt;
    }
    const auto numbers = numbers_in(aim_.text());
    if (!numbers || numbers->size() != 2)
      return complain("Type two numbers, x then y, such as 245 175.");
    const Command<zapper::Point> shot{Verb::move, {numbers->front(), numbers->back()}};
    const Seat seat = view().current;
    if (!status.may_act(seat) || status.queued.contains(seat) || changing_hands(status)) {
      unfired_ = true;
      aim_.select();
      return std::nullopt;
    }
    if (const auto refused = objection(seat, shot)) return complain(refused->what());
    aim_.press(key::clear_line);
    return seat_command(view().current, shot);
  }

  void paste(std::string_view text) override {
    complaint_.clear();
    aim_.paste(first_line(text));
  }

 private:
  static constexpr int longest_aim = 12;

  // The panel lists the shots.
  Caption log_entry(const zapper::Event& event, const PlayStatus& status) const override {
    if (std::holds_alternative<zapper::Shot>(event)) return {};
    return ViewOfGame::log_entry(event, status);
  }

  std::nullopt_t complain(std::string why) {
    complaint_ = std::move(why);
    aim_.select();
    return std::nullopt;
  }

  Lawn lawn(const PlayStatus& status) const {
    Lawn lawn{view().bugs, view().marks};
    for (const TimedEvent& timed : timed_events()) {
      const auto* shot = std::get_if<zapper::Shot>(&timed.event);
      if (shot == nullptr || !timed.playing(status)) continue;
      lawn.zapped = shot->zapped;
      lawn.flash = timed.part(status) < 0.15;
    }
    return lawn;
  }

  // The field, with its corners' coordinates and the score in the strips where no bug can be.
  void draw_field(Canvas& canvas, Rect field, const PlayStatus& status) const {
    draw_lawn(canvas, field, lawn(status));
    const Style label = canvas.look().painted ? Style{colour::white, 22} : style::muted;
    for (const int y : {zapper::field_y.min, zapper::field_y.max}) {
      const Rect row = field.row(y == 0 ? 0 : field.height - 1);
      canvas.write(row, std::format("{},{}", zapper::field_x.min, y), label);
      canvas.write(row, std::format("{},{}", zapper::field_x.max, y), label, Align::right);
    }
    const bool one_of_ours =
        status.ours.size() == 1 && status.ours.first() < std::ssize(view().players);
    const auto& player = view().players[one_of_ours ? status.ours.first() : mover(status)];
    canvas.write(field, std::format(" Score: {}   Shots: {} ", player.score, player.shots_left),
                 style::badge(22), Align::centre);
  }

  // Over the field's lowest strip, where no bug can be, so that the typed text stays in sight.
  void draw_note(Canvas& canvas, Rect row, const PlayStatus& status) const {
    if (status.over || (complaint_.empty() && !unfired_)) return;
    canvas.clear(row);
    if (!complaint_.empty()) return void(canvas.write(row, complaint_, style::danger));
    canvas.write(row,
                 !status.ours.contains(view().current) ? "Not your turn yet. Your aim is kept."
                 : status.busy() ? "Not fired: wait for the last shot. Your aim is kept."
                                 : "This shot is not fired yet. Enter fires it.",
                 style::warning);
  }

  void draw_prompt(Canvas& canvas, Rect row, const PlayStatus& status) const {
    if (status.ours.empty() || status.over) return;
    Pen pen(canvas, row);
    const bool ours = status.ours.contains(view().current);
    if (ours && status.ours.size() > 1)
      pen.write(wrap(status.name(view().current), 20).front() + ": ",
                style::strong(colour::seats[view().current]));
    pen.write(ours ? "Shoot at x y » " : "Next shot x y » ", ours ? style::accent : style::muted);
    aim_.draw(canvas, pen.room(), true, style::bold);
  }

  TextField aim_{"", longest_aim};
  std::string complaint_;
  bool unfired_ = false;  // Enter came too early for the aim that is on the prompt.
};

}  // namespace

std::unique_ptr<GameView> make_zapper_view() { return std::make_unique<ZapperView>(); }

}  // namespace parlor::tui
