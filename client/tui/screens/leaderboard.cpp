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
    if (auto ratings = visit_->take<reply::Ratings>();
        ratings && ratings->game.index() == tabs_.game().index()) {
      ratings_ = std::move(*ratings);
      if (ratings_.you && ratings_.you->rank > top) ratings_.rows.push_back(*ratings_.you);
      rated_.resize(static_cast<int>(ratings_.rows.size()));
      ratings_trouble_.clear();
    }
    for (const reply::Error& error : visit_->take_named_errors(topic::ratings))
      ratings_trouble_ = error.message;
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
    draw_hints(canvas, {{"←→", "game"},
                        {"↑↓", "choose"},
                        {"Enter", "their page", rated_.count() > 0},
                        {"M", "my page"},
                        {"Esc", "back"}});
    Rect page = page_of(canvas).centred({90, 18});
    tabs_.draw(canvas, page);
    const int ratings_width = page.width * 2 / 5;
    draw_ratings(canvas, page.below(2).beyond(page.width - ratings_width));
    page.width -= ratings_width + 2;
    const Columns columns{{"#", 4, Align::right},
                          {"Name"},
                          {"Won", 4, Align::right},
                          {"Played", 6, Align::right},
                          {"Win %", 5, Align::right}};
    draw_headings(canvas, page.below(2), columns);

    Pen pen(canvas, page.below(4));
    if (!board_) return void(pen.next_line().paragraph(trouble_, style::danger));
    if (!trouble_.empty()) draw_alert(canvas, trouble_);
    if (board_->rows.empty())
      return void(
          pen.next_line().line(" Nobody has finished a ranked game yet.").line(" Be the first!"));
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
    if (pressed == key::enter && rated_.count() > 0)
      return open_player(app(), visit_, ratings_.rows[rated_.selected()].name, tabs_.game());
    if (folded(pressed) == U'm')
      return open_player(app(), visit_, visit_->visitor().identity.name, tabs_.game());
    if (means_back(pressed) || pressed == key::enter) close();
    if (rated_.press(pressed)) return;
    if (!tabs_.press(pressed)) return;
    board_.reset();
    ratings_ = {};
    rated_.resize(0);
    trouble_.clear();
    fetch();
  }

 private:
  static constexpr int top = 10;

  void draw_ratings(Canvas& canvas, Rect room) const {
    const auto row = [this](int index) {
      const reply::RatingRow& one = ratings_.rows[index];
      return Row{std::to_string(one.rank), one.bot ? std::format("{} (bot)", one.name) : one.name,
                 rating_text(one.rating, one.unsure)};
    };
    rated_.draw(canvas, room, {{"#", 4, Align::right}, {"Name"}, {"Rating", 6, Align::right}}, row,
                ratings_trouble_.empty() ? "Nobody is rated yet." : ratings_trouble_);
    if (std::ranges::any_of(ratings_.rows, &reply::RatingRow::unsure))
      canvas.write(room.row(room.height - 1), "? is still unsure ", style::muted, Align::right);
  }

  // No message tells of a change, and the host may edit the file too, so we ask again.
  void answered(std::string trouble) {
    trouble_ = std::move(trouble);
    refresh_at_ = app().now() + std::chrono::seconds(3);
  }

  void fetch() {
    refresh_at_.reset();
    visit_->take_error(topic::leaderboard);  // It is about an earlier question.
    visit_->send(request::Ratings{{0, top}, tabs_.game()});
    visit_->send(request::Leaderboard{{0, top}, tabs_.game()});
  }

  VisitPtr visit_;
  GameTabs tabs_;
  std::optional<reply::Leaderboard> board_;
  std::string trouble_;
  reply::Ratings ratings_;
  List rated_;
  std::string ratings_trouble_;
  WakeTime refresh_at_;  // Not set while a question is unanswered.
};

}  // namespace

void open_leaderboard(App& app, AnyGame game, VisitPtr visit) {
  app.open(std::make_unique<LeaderboardScreen>(app, game,
                                               visit ? std::move(visit) : private_visit(app)));
}

}  // namespace parlor::tui
