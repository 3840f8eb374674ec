// The tournaments of a server, and the games of one of them.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/tournament_standings.hpp"
#include "client/tui/screens/tournaments.hpp"
#include "client/tui/widgets/feed_list.hpp"

namespace parlor::tui {
namespace {

class TournamentListScreen final : public Screen {
 public:
  TournamentListScreen(App& app, VisitPtr visit) : Screen(app), visit_(std::move(visit)) {}

  void update() override {
    if (visit_->visitor().lost() && app().is_top(*this)) return close();
    if (const auto error = visit_->take_error(topic::tournaments))
      throw std::runtime_error(error->message);
    if (auto page = visit_->take<reply::Tournaments>()) rows_.show(std::move(*page));
    if (const auto page = rows_.page_due(visit_->visitor().connection()))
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
    rows_.draw(canvas, page_of(canvas),
               {{"", 7}, {"Tournament", 23}, {"Entrants", 8, Align::right}, {"Progress"}}, row_of,
               "No tournaments yet. Press C to organise one.");
    const auto* chosen = rows_.chosen();
    draw_hints(canvas, {{"Enter", chosen != nullptr && can_enter(*chosen) ? "take part" : "open",
                         chosen != nullptr},
                        {"W", "watch", chosen != nullptr},
                        {"C", "organise one"},
                        {"↑↓", "choose"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (rows_.press(pressed)) return;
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

  VisitPtr visit_;
  FeedList<reply::TournamentRow, &reply::TournamentRow::code> rows_;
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
    if (const auto page = rows_.page_due(visit_->visitor().connection()))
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
    rows_.draw(canvas, page_of(canvas), {{"Round", 5, Align::right}, {"Game", 16}, {"Result"}},
               row_of, "No game has finished yet.");
    draw_hints(canvas, {{"Enter", "replay", rows_.chosen() != nullptr && rows_.chosen()->replay},
                        {"↑↓", "choose"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (rows_.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (pressed != key::enter || rows_.chosen() == nullptr) return;
    wanted_ = rows_.chosen()->replay;
    if (wanted_) visit_->send(request::Replay{{0, 0}, *wanted_});
  }

 private:
  VisitPtr visit_;
  reply::TournamentRow tournament_;
  FeedList<reply::TournamentGame> rows_;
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
