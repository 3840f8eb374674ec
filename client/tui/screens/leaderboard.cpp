#include <format>

#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/game_tabs.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {
namespace {

class LeaderboardScreen final : public Screen {
 public:
  LeaderboardScreen(App& app, const AnyGame& game, VisitPtr visit)
      : Screen(app), visit_(std::move(visit)), tabs_(game) {
    fetch();
  }

  void update() override {
    if (auto board = visit_->take<reply::Leaderboard>();
        board && board->game.index() == tabs_.game().index()) {
      board_ = std::move(board);
      answered("");
    }
    if (const auto error = visit_->take_error(topic::leaderboard)) answered(error->message);
    const Person& visitor = visit_->visitor();
    if (visitor.trouble) answered(visitor.trouble->message);
    if (const WakeTime due = wake_time(); due && app().now() >= *due) fetch();
  }

  WakeTime wake_time() const override {
    return visit_->visitor().connected ? refresh_at_ : std::nullopt;
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Leaderboard", visit_->access().is_private() ? "" : visit_->server_name());
    draw_hints(canvas, {{"←→", "game"}, {"Esc", "back"}});
    const Rect page = page_of(canvas).centred({68, 18});
    tabs_.draw(canvas, page);
    const Columns columns{{"#", 6, Align::right},
                          {"Name"},
                          {"Won", 7, Align::right},
                          {"Played", 7, Align::right},
                          {"Win %", 6, Align::right}};
    draw_headings(canvas, page.below(2), columns);

    Pen pen(canvas, page.below(4));
    if (!board_) return void(pen.next_line().paragraph(trouble_, style::danger));
    if (!trouble_.empty()) draw_alert(canvas, trouble_);
    if (board_->rows.empty())
      return void(pen.next_line().write(" Nobody has finished a ranked game yet. Be the first!"));
    const auto write = [&](const reply::Standing& row, int rank) {
      const bool you = board_->you && board_->you->name == row.name;
      draw_row(canvas, pen.room(), columns,
               {std::to_string(rank), row.name, std::to_string(row.won), std::to_string(row.played),
                std::format("{:.1f}", row.win_percent)},
               you ? style::selected : style::plain);
      pen.next_line();
    };
    const int shown = std::min(top, static_cast<int>(board_->rows.size()));
    for (int index = 0; index < shown; ++index) write(board_->rows[index], index + 1);
    pen.next_line();
    if (board_->you && board_->you->rank > top) write(*board_->you, board_->you->rank);
    if (board_->total > top)
      pen.write_right(counted(board_->total, "player") + " in all ", style::muted);
  }

  void press(Key pressed) override {
    if (means_back(pressed) || pressed == key::enter) close();
    if (!tabs_.press(pressed)) return;
    board_.reset();
    trouble_.clear();
    fetch();
  }

 private:
  static constexpr int top = 10;

  // No message tells of a change, and the host may edit the file too, so we ask again.
  void answered(std::string trouble) {
    trouble_ = std::move(trouble);
    refresh_at_ = app().now() + std::chrono::seconds(3);
  }

  void fetch() {
    refresh_at_.reset();
    visit_->take_error(topic::leaderboard);  // It is about an earlier question.
    visit_->send(request::Leaderboard{{0, top}, tabs_.game()});
  }

  VisitPtr visit_;
  GameTabs tabs_;
  std::optional<reply::Leaderboard> board_;
  std::string trouble_;
  WakeTime refresh_at_;  // Not set while a question is unanswered.
};

}  // namespace

void open_leaderboard(App& app, AnyGame game, VisitPtr visit) {
  app.open(std::make_unique<LeaderboardScreen>(app, game,
                                               visit ? std::move(visit) : private_visit(app)));
}

}  // namespace parlor::tui
