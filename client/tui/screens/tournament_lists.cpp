// The tournaments of a server, and the games of one of them.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/tournament_standings.hpp"
#include "client/tui/screens/tournaments.hpp"

namespace parlor::tui {
namespace {

// A list of which we hold only the rows around the selection.
template <class Item>
class WindowedList {
 public:
  List list;

  // The page to ask for, once for each connection and each move of the window.
  std::optional<request::Page> page_due(const Person& visitor) {
    constexpr int step = max_page / 3;
    const std::pair wanted{visitor.welcomes, list.selected() / step * step};
    if (!visitor.connected || std::exchange(asked_, wanted) == wanted) return std::nullopt;
    return request::Page{std::max(0, wanted.second - step), 3 * step};
  }

  void show(reply::Rows<Item> page) {
    list.resize(page.total);
    page_ = std::move(page);
  }

  const Item* at(int index) const {
    if (!page_) return nullptr;
    index -= page_->offset;
    return index >= 0 && index < std::ssize(page_->rows) ? &page_->rows[index] : nullptr;
  }
  const Item* chosen() const { return at(list.selected()); }

  void draw(Canvas& canvas, const Columns& columns, const std::function<Row(const Item&)>& row_of,
            std::string_view when_empty) const {
    const auto row = [&](int index) {
      return at(index) == nullptr ? Row{"…"} : row_of(*at(index));
    };
    list.draw(canvas, page_of(canvas), columns, row, page_ ? when_empty : "");
  }

 private:
  std::optional<std::pair<int, int>> asked_;
  std::optional<reply::Rows<Item>> page_;
};

class TournamentListScreen final : public Screen {
 public:
  TournamentListScreen(App& app, VisitPtr visit) : Screen(app), visit_(std::move(visit)) {}

  void update() override {
    if (visit_->visitor().lost() && app().is_top(*this)) return close();
    if (const auto error = visit_->take_error(topic::tournaments))
      throw std::runtime_error(error->message);
    if (auto page = visit_->take<reply::Tournaments>()) show(std::move(*page));
    if (const auto page = rows_.page_due(visit_->visitor()))
      visit_->send(request::Tournaments{*page});
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Tournaments", visit_->server_name());
    draw_link_trouble(canvas, *visit_);
    const auto row_of = [this](const reply::TournamentRow& row) {
      const bool is_over = row.phase.known() == TournamentPhase::finished;
      const char* state = is_own(row) ? "yours" : row.can_join ? "open" : "running";
      return Row{is_over ? date_text(row.opened_at, "%b %e") : state, row.title,
                 std::to_string(row.entrants), row.progress};
    };
    rows_.draw(canvas, {{"", 7}, {"Tournament", 23}, {"Entrants", 8, Align::right}, {"Progress"}},
               row_of, "No tournaments yet. Press C to organise one.");
    const auto* chosen = rows_.chosen();
    draw_hints(canvas, {{"Enter", chosen != nullptr && can_enter(*chosen) ? "take part" : "open",
                         chosen != nullptr},
                        {"W", "watch", chosen != nullptr},
                        {"C", "organise one"},
                        {"↑↓", "choose"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (rows_.list.press(pressed)) return;
    if (means_back(pressed)) {
      visit_->send(request::Tournaments{{0, 0}});
      return close();
    }
    if (!visit_->visitor().connected) return;
    const auto* chosen = rows_.chosen();
    const Key letter = folded(pressed);
    if (letter == U'c' || (pressed == key::enter && chosen == nullptr)) {
      open_tournament_form(app(), visit_);
    } else if (chosen != nullptr && (pressed == key::enter || letter == U'w')) {
      open_tournament(app(), visit_, chosen->code,
                      letter != U'w' && can_enter(*chosen) ? Entry::enter : Entry::follow);
    }
  }

 private:
  bool is_own(const reply::TournamentRow& row) const {
    return visit_->tournament().has_stake() && visit_->tournament().own()->code == row.code;
  }
  bool can_enter(const reply::TournamentRow& row) const { return row.can_join && !is_own(row); }

  // The selection stays on its tournament as others come and go.
  void show(reply::Tournaments page) {
    const std::string code = rows_.chosen() == nullptr ? "" : rows_.chosen()->code;
    const auto same = std::ranges::find(page.rows, code, &reply::TournamentRow::code);
    const int index = same == page.rows.end()
                          ? rows_.list.selected()
                          : page.offset + static_cast<int>(same - page.rows.begin());
    rows_.show(std::move(page));
    rows_.list.select(index);
  }

  VisitPtr visit_;
  WindowedList<reply::TournamentRow> rows_;
};

class TournamentGamesScreen final : public Screen {
 public:
  TournamentGamesScreen(App& app, VisitPtr visit, reply::TournamentRow tournament)
      : Screen(app), visit_(std::move(visit)), tournament_(std::move(tournament)) {}

  void update() override {
    if (!app().shows(*this)) return;
    if (const auto error = visit_->take_error(topic::tournament_games))
      throw std::runtime_error(error->message);
    if (auto page = visit_->take<reply::TournamentGames>(); page && page->code == tournament_.code)
      rows_.show(std::move(*page));
    if (const auto page = rows_.page_due(visit_->visitor()))
      visit_->send(request::TournamentGames{*page, tournament_.code});
    if (const auto error = visit_->take_error(topic::replay); error && std::exchange(wanted_, {}))
      tell(app(), "Cannot play it", error->message);
    if (const auto summary = visit_->take<reply::Replay>(); summary && summary->id == wanted_) {
      wanted_.reset();
      open_replay(app(), visit_, *summary);
    }
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, tournament_.title, "Games, newest first");
    draw_link_trouble(canvas, *visit_);
    const auto row_of = [](const reply::TournamentGame& game) {
      return Row{std::to_string(game.round), listed_title(game.game), game.text};
    };
    rows_.draw(canvas, {{"Round", 5, Align::right}, {"Game", 16}, {"Result"}}, row_of,
               "No game has finished yet.");
    draw_hints(canvas, {{"Enter", "replay", rows_.chosen() != nullptr && rows_.chosen()->replay},
                        {"↑↓", "choose"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (rows_.list.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (pressed != key::enter || rows_.chosen() == nullptr) return;
    wanted_ = rows_.chosen()->replay;
    if (wanted_) visit_->send(request::Replay{{0, 0}, *wanted_});
  }

 private:
  VisitPtr visit_;
  reply::TournamentRow tournament_;
  WindowedList<reply::TournamentGame> rows_;
  std::optional<std::int64_t> wanted_;  // The replay whose summary is on its way.
};

}  // namespace

void open_tournaments(App& app, VisitPtr visit) {
  app.open(std::make_unique<TournamentListScreen>(app, std::move(visit)));
}

void open_tournament_games(App& app, VisitPtr visit, const reply::TournamentRow& tournament) {
  app.open(std::make_unique<TournamentGamesScreen>(app, std::move(visit), tournament));
}

}  // namespace parlor::tui
