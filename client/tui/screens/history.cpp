// The finished matches of a server, newest first.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {
namespace {

Row history_row(const reply::HistoryRow& match) {
  std::vector<std::string> winners;
  for (const int seat : match.result.winners) {
    if (seat < std::ssize(match.players)) winners.push_back(match.players[seat]);
  }
  return {date_text(match.finished_at, "%b %e %H:%M"), listed_title(match.game),
          match.known() ? listed_players(match.players) : "needs a newer Parlor",
          winners.empty() ? "nobody" : listed(winners)};
}

class HistoryScreen final : public Screen {
 public:
  HistoryScreen(App& app, VisitPtr visit) : Screen(app), visit_(std::move(visit)) {
    // These answer an earlier screen.
    visit_->take<reply::History>();
    visit_->take_error(topic::history);
  }

  void update() override {
    if (!app().shows(*this)) return;
    const Person& visitor = visit_->visitor();
    if (const auto page = visit_->take<reply::History>(); page && asked_on_) add(*page);
    if (const auto error = visit_->take_error(topic::history)) {
      more_ = false;
      asked_on_.reset();
      trouble_ = error->message;
      tell(app(), "Cannot list the replays", trouble_);
    }
    const bool near_end = list_.selected() + max_page / 2 >= list_.count();
    if (near_end && more_ && visitor.connected && asked_on_ != visitor.welcomes) {
      asked_on_ = visitor.welcomes;
      visit_->send(request::History{{list_.count() + damaged_, max_page}});
    }
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Replays",
               damaged_ > 0 ? counted(damaged_, "damaged game") + " left out" : "");
    draw_link_trouble(canvas, *visit_);
    const auto row = [this](int index) { return history_row(matches_[index]); };
    const bool none = !more_ && trouble_.empty() && damaged_ == 0;
    list_.draw(canvas, page_of(canvas),
               {{"Finished", 12}, {"Game", 16}, {"Players"}, {"Winner", 14}}, row,
               none ? "No match has been finished here yet." : trouble_);
    draw_hints(canvas, {{"Enter", "watch", !matches_.empty() && matches_[list_.selected()].known()},
                        {"↑↓", "choose"},
                        {"F", "open a replay file"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (list_.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (pressed == key::enter && !matches_.empty()) {
      const auto summary = matches_[list_.selected()].known();
      if (!summary) return tell(app(), "Cannot play it", "This replay needs a newer Parlor.");
      open_replay(app(), visit_, *summary);
    } else if (folded(pressed) == U'f') {
      ask_what_to_open(app(), "Open a replay", replays_folder(),
                       [this](const platform::Path& path) { open_replay_file(app(), path); });
    }
  }

 private:
  void add(const reply::History& page) {
    matches_.insert(matches_.end(), page.rows.begin(), page.rows.end());
    list_.resize(static_cast<int>(matches_.size()));
    damaged_ += page.damaged;
    more_ = (!page.rows.empty() || page.damaged > 0) && list_.count() + damaged_ < page.total;
    asked_on_.reset();
  }

  VisitPtr visit_;
  std::vector<reply::HistoryRow> matches_;
  int damaged_ = 0;
  bool more_ = true;
  std::optional<int> asked_on_;  // The connection on which a question is unanswered.
  List list_;
  std::string trouble_;
};

}  // namespace

void open_history(App& app, VisitPtr visit) {
  app.open(std::make_unique<HistoryScreen>(app, visit ? std::move(visit) : private_visit(app)));
}

}  // namespace parlor::tui
