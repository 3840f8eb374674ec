// One player's page: their rating over time, their records, and their recent games.
#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/game_tabs.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {
namespace {

void draw_rating_chart(Canvas& canvas, Rect room, const std::vector<int>& ratings) {
  if (ratings.size() < 2) return;
  const auto [low, high] = std::ranges::minmax(ratings);
  constexpr int label = 6;
  canvas.write(room.row(0), std::to_string(high), style::muted);
  canvas.write(room.row(room.height - 1), std::to_string(low), style::muted);
  room = room.beyond(label);
  const std::u32string_view parts = canvas.look().unicode ? U" ▁▂▃▄▅▆▇█" : U" ___####";
  const int steps = static_cast<int>(parts.size()) - 1;
  const double span = std::max(1.0, static_cast<double>(high) - low);
  for (int x = 0; x < room.width; ++x) {
    const double rating =
        ratings[rounded(1.0 * x * (static_cast<int>(ratings.size()) - 1) / (room.width - 1))];
    const int height = 1 + rounded((rating - low) / span * (room.height * steps - 1));
    for (int y = 0; y < room.height; ++y) {
      canvas.put({room.x + x, room.bottom() - 1 - y},
                 parts[std::clamp(height - y * steps, 0, steps)], {colour::accent});
    }
  }
}

void draw_player_rating(Canvas& canvas, Rect room, const reply::Player& player) {
  Pen pen(canvas, room);
  if (!player.rating) return void(pen.line("No rated game yet.", style::muted));
  const reply::RatingRow& row = *player.rating;
  pen.write(std::format("Rating {}", rating_text(row.rating, row.unsure)), style::bold)
      .line(std::format("  #{}, {}", row.rank, counted(row.games, "game")));
  draw_rating_chart(canvas, pen.rest(), player.chart);
}

void draw_head_to_head(Canvas& canvas, Rect room, const std::vector<reply::HeadToHead>& rows) {
  const Columns columns{
      {"Against"}, {"Won", 4, Align::right}, {"Drew", 4, Align::right}, {"Lost", 4, Align::right}};
  draw_headings(canvas, room, columns);
  for (int index = 0; index < std::min(room.height - 2, static_cast<int>(rows.size())); ++index) {
    const reply::HeadToHead& row = rows[index];
    draw_row(
        canvas, room.row(index + 2), columns,
        {row.name, std::to_string(row.won), std::to_string(row.drawn), std::to_string(row.lost)},
        style::plain);
  }
}

Row past_game_row(const reply::PastGame& game) {
  const std::string change = game.change ? std::format("{:+}", *game.change) : "";
  return {date_text(game.finished_at, "%b %e %H:%M"), game.text,
          game.struck ? "struck out" : change};
}

class PlayerScreen final : public Screen {
 public:
  PlayerScreen(App& app, VisitPtr visit, std::string name, const AnyGame& game)
      : Screen(app), visit_(std::move(visit)), name_(std::move(name)), tabs_(game) {
    visit_->take<reply::Player>();  // It answers an earlier screen.
  }

  void update() override {
    if (!app().shows(*this)) return;
    if (auto page = visit_->take<reply::Player>();
        page && page->game.index() == tabs_.game().index()) {
      page_ = std::move(page);
      games_.resize(static_cast<int>(page_->recent.size()));
    }
    for (const Topic about : {Topic(topic::player), Topic(topic::roster), Topic(topic::replay)}) {
      if (const auto error = visit_->take_error(about))
        tell(app(), "That did not work", error->message);
    }
    visit_->take<reply::Roster>();
    if (const auto summary = visit_->take<reply::Replay>(); summary && summary->id == wanted_) {
      wanted_.reset();
      open_replay(app(), visit_, *summary);
    }
    const Person& visitor = visit_->visitor();
    if (visitor.connected && std::exchange(asked_on_, visitor.welcomes) != visitor.welcomes)
      visit_->send(request::Player{name_, tabs_.game()});
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, page_ ? page_->name : name_);
    draw_link_trouble(canvas, *visit_);
    const auto* game = chosen();
    Hints hints{
        {"←→", "game"}, {"↑↓", "choose"}, {"Enter", "replay", game != nullptr && game->replay}};
    if (visit_->access().local && game != nullptr)
      hints.push_back({"X", game->struck ? "count again" : "strike out"});
    hints.push_back({"Esc", "back"});
    draw_hints(canvas, hints);

    const Rect page = page_of(canvas);
    tabs_.draw(canvas, page);
    if (!page_) return;
    const Rect left{page.x + 1, page.y + 2, page.width / 2 - 3, page.height / 3 + 1};
    const Rect right{left.right() + 2, left.y, page.width / 2, left.height};
    draw_player_rating(canvas, left, *page_);
    draw_head_to_head(canvas, right, page_->opponents);
    Pen pen(canvas, page.below(left.height + 3).inset(1, 0));
    std::string bests;
    for (const reply::SoloBest& best : page_->bests)
      bests += std::format("{}{}", bests.empty() ? "Best alone: " : ", ", best.text);
    if (!bests.empty()) pen.paragraph(bests, style::good);
    games_.draw(
        canvas, page.below(pen.rest().y - page.y),
        {{"Finished", 12}, {"Recent games"}, {"Rating", 10, Align::right}},
        [this](int index) { return past_game_row(page_->recent[index]); }, "No games yet.");
  }

  void press(Key pressed) override {
    if (means_back(pressed)) return close();
    if (tabs_.press(pressed)) {
      page_.reset();
      games_.resize(0);
      asked_on_ = 0;
    }
    const auto* game = chosen();
    if (games_.press(pressed) || game == nullptr) return;
    if (pressed == key::enter && game->replay && wanted_ != game->replay) {
      wanted_ = game->replay;
      visit_->send(request::Replay{{0, 0}, *wanted_});
    } else if (folded(pressed) == U'x' && visit_->access().local) {
      ask_to_strike(*game);
    }
  }

 private:
  const reply::PastGame* chosen() const {
    return page_ && games_.count() > 0 ? &page_->recent[games_.selected()] : nullptr;
  }

  void ask_to_strike(const reply::PastGame& game) {
    const request::Admin command{{0, 0},
                                 game.struck ? AdminAction::unstrike : AdminAction::strike,
                                 "",
                                 std::to_string(game.result)};
    const auto send = [this, command] {
      visit_->send(command);
      asked_on_ = 0;
    };
    ask(app(),
        Dialog{game.struck ? "Count this result again?" : "Strike this result out?",
               std::format("{}\n\nThe ratings are worked out afresh.", game.text),
               {{"Leave it", U'n'}, final_button(game.struck ? "Count it" : "Strike it out", send)},
               colour::amber});
  }

  VisitPtr visit_;
  std::string name_;
  GameTabs tabs_;
  std::optional<reply::Player> page_;
  List games_;
  int asked_on_ = 0;                    // Which connection, counted in welcomes.
  std::optional<std::int64_t> wanted_;  // A replay.
};

}  // namespace

std::string rating_text(int rating, bool unsure) {
  return std::format("{}{}", rating, unsure ? "?" : "");
}

void open_player(App& app, VisitPtr visit, std::string name, AnyGame game) {
  app.open(std::make_unique<PlayerScreen>(app, std::move(visit), std::move(name), game));
}

}  // namespace parlor::tui
