// The finished matches of one server, or of all this user's own, newest first.
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {
namespace {

Row history_row(const reply::Replay& match) {
  std::vector<std::string> winners;
  for (Seat seat = 0; seat < std::ssize(match.players); ++seat) {
    if (match.result.winners.contains(seat)) winners.push_back(match.players[seat]);
  }
  return {date_text(match.finished_at, "%b %e %H:%M"), std::string(title_of(match.game)),
          listed(match.players), winners.empty() ? "nobody" : listed(winners)};
}

class HistoryScreen final : public Screen {
 public:
  HistoryScreen(App& app, const std::vector<VisitPtr>& visits, std::string trouble)
      : Screen(app), trouble_(std::move(trouble)) {
    for (const auto& visit : visits) sources_.push_back({visit});
  }

  void update() override {
    if (!app().shows(*this)) return;
    for (Source& source : sources_) {
      if (const auto page = source.visit->take<reply::History>(); page && source.asked)
        add(source, *page);
      if (const auto error = source.visit->take<reply::Error>()) trouble_ = error->message;
      if (const auto& trouble = source.visit->visitor().trouble) trouble_ = trouble->message;
      const bool near_end = list_.selected() + max_page / 2 >= source.fetched;
      if (near_end && source.more && !std::exchange(source.asked, true))
        source.visit->send(request::History{{source.fetched, max_page}});
    }
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Replays");
    if (!trouble_.empty()) draw_alert(canvas, trouble_);
    const bool asking = std::ranges::any_of(sources_, &Source::asked);
    const auto row = [this](int index) { return history_row(matches_[index].summary); };
    list_.draw(canvas, page_of(canvas),
               {{"Finished", 12}, {"Game", 16}, {"Players"}, {"Winner", 14}}, row,
               asking ? "" : "No match has been finished here yet.");
    draw_hints(canvas, {{"Enter", "watch", !matches_.empty()},
                        {"↑↓", "choose"},
                        {"F", "open a replay file"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (list_.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (pressed == key::enter && !matches_.empty()) {
      open_replay(app(), matches_[list_.selected()].visit, matches_[list_.selected()].summary);
    } else if (folded(pressed) == U'f') {
      ask_what_to_open(app(), "Open a replay", replays_folder(),
                       [this](const platform::Path& path) { open_replay_file(app(), path); });
    }
  }

 private:
  struct Source {
    VisitPtr visit;
    int fetched = 0;
    bool asked = false;
    bool more = true;
  };
  struct Finished {
    VisitPtr visit;
    reply::Replay summary;
  };

  void add(Source& source, const reply::History& page) {
    for (const auto& row : page.rows) {
      if (!row.known()) continue;
      const reply::Replay summary = *row.known();
      const auto older = std::ranges::find_if(matches_, [&](const Finished& one) {
        return one.summary.finished_at < summary.finished_at;
      });
      matches_.insert(older, {source.visit, summary});
    }
    source.fetched += static_cast<int>(page.rows.size());
    source.more = !page.rows.empty() && source.fetched < page.total;
    source.asked = false;
    list_.resize(static_cast<int>(matches_.size()));
  }

  std::vector<Source> sources_;
  std::vector<Finished> matches_;
  List list_;
  std::string trouble_;
};

}  // namespace

void open_history(App& app, const VisitPtr& visit) {
  if (visit) return app.open(std::make_unique<HistoryScreen>(app, std::vector{visit}, ""));
  // Another of the user's games may be running, and have the user's name at its server.
  const Identity viewer{"Viewer " + std::to_string(::getpid())};
  std::vector<VisitPtr> visits;
  std::string trouble;
  for (const auto& folder : client::LocalServer::data_dirs()) {
    try {
      visits.push_back(
          std::make_shared<ServerVisit>(app.network(), ServerAccess{.data_dir = folder}, viewer));
    } catch (const std::runtime_error& error) {
      trouble = error.what();
    }
  }
  app.open(std::make_unique<HistoryScreen>(app, visits, trouble));
}

}  // namespace parlor::tui
