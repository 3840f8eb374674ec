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
  HistoryScreen(App& app, const std::vector<SessionPtr>& sessions, std::string trouble)
      : Screen(app), trouble_(std::move(trouble)) {
    for (const auto& session : sessions) sources_.push_back({session});
  }

  void update() override {
    if (!app().shows(*this)) return;
    for (Source& source : sources_) {
      if (const auto page = source.session->take<reply::History>(); page && source.asked)
        add(source, *page);
      if (const auto error = source.session->take<reply::Error>()) trouble_ = error->message;
      if (const auto& trouble = source.session->visitor().trouble) trouble_ = trouble->message;
      const bool near_end = list_.selected() + max_page / 2 >= source.fetched;
      if (near_end && source.more && !std::exchange(source.asked, true))
        source.session->send(request::History{{source.fetched, max_page}});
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
      open_replay(app(), matches_[list_.selected()].session, matches_[list_.selected()].summary);
    } else if (folded(pressed) == U'f') {
      ask_what_to_open(app(), "Open a replay", replays_folder(),
                       [this](const platform::Path& path) { open_replay_file(app(), path); });
    }
  }

 private:
  struct Source {
    SessionPtr session;
    int fetched = 0;
    bool asked = false;
    bool more = true;
  };
  struct Finished {
    SessionPtr session;
    reply::Replay summary;
  };

  void add(Source& source, const reply::History& page) {
    for (const auto& summary : page.rows) {
      const auto older = std::ranges::find_if(matches_, [&](const Finished& one) {
        return one.summary.finished_at < summary.finished_at;
      });
      matches_.insert(older, {source.session, summary});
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

void open_history(App& app, const SessionPtr& session) {
  if (session) return app.open(std::make_unique<HistoryScreen>(app, std::vector{session}, ""));
  // Another of the user's games may be running, and have the user's name at its server.
  const Identity viewer{"Viewer " + std::to_string(::getpid())};
  std::vector<SessionPtr> sessions;
  std::string trouble;
  for (const auto& folder : client::LocalServer::data_dirs()) {
    try {
      sessions.push_back(
          std::make_shared<Session>(app.network(), Venue{.data_dir = folder}, viewer));
    } catch (const std::runtime_error& error) {
      trouble = error.what();
    }
  }
  app.open(std::make_unique<HistoryScreen>(app, sessions, trouble));
}

}  // namespace parlor::tui
