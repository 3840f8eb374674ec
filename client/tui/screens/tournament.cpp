// Takes the visitor through a tournament: to their games, to others' in between, and to the podium.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/tournament_standings.hpp"
#include "client/tui/screens/tournaments.hpp"

namespace parlor::tui {
namespace {

class TournamentScreen final : public StandingsScreen {
 public:
  // With no code, it waits for the one that is being created.
  TournamentScreen(App& app, VisitPtr visit, std::string code, bool enters_once_created = false)
      : StandingsScreen(app, std::move(visit), std::move(code)),
        enters_once_created_(enters_once_created),
        welcomes_(visit_->visitor().welcomes),
        idle_since_(app.now()) {
    mirror().on_screen = code_;
    mirror().take_parting(*code_);
  }

  void update() override {
    if (visit_->visitor().lost() && !at_table()) {
      close();
      return tell(app(), "You are no longer on the server", visit_->visitor().trouble->message);
    }
    if (code_->empty()) adopt_created();
    if (const auto reason = mirror().take_parting(*code_)) return part(*reason);
    catch_up_after_drop();
    if (mirror().is_called() && mirror().table()->tournament == *code_) go_to_table();
    if (!at_table() && !read_refusals()) return;
    StandingsScreen::update();
    if (!app().is_top(*this)) idle_since_ = app().now();
    if (const WakeTime due = wake_time(); due && app().now() >= *due) watch(*game_to_watch());
  }

  WakeTime wake_time() const override {
    // Longer than the server's wait before a game, so that one who plays next stays here.
    constexpr std::chrono::seconds time_to_read{8};
    if (!watches_by_itself_ || at_table() || !app().is_top(*this) || game_to_watch() == nullptr)
      return std::nullopt;
    return idle_since_ + time_to_read;
  }

  void press(Key pressed) override {
    idle_since_ = app().now();
    if (means_back(pressed)) return leave();
    if (folded(pressed) != U'w' && pressed != key::tab) return StandingsScreen::press(pressed);
    watches_by_itself_ = true;
    if (const auto* game = game_to_watch()) watch(*game);
  }

 private:
  TournamentMirror& mirror() const { return visit_->tournament(); }
  bool at_table() const { return !table_.expired(); }

  Hints ways_out() const override {
    if (!is_in(TournamentPhase::running)) return {{"Q", "leave"}};
    return {{"W", "watch", game_to_watch() != nullptr}, {"Q", "leave"}};
  }

  void adopt_created() {
    if (!mirror().has_stake() || !mirror().own()->you.organises) return;
    *code_ = mirror().own()->code;
    if (enters_once_created_) visit_->send(request::Join{*code_});
  }

  // The server remembers entrants and organisers, but not who was looking on.
  void catch_up_after_drop() {
    const Person& visitor = visit_->visitor();
    if (std::exchange(welcomes_, visitor.welcomes) == visitor.welcomes) return;
    if (code_->empty()) return close();
    if (at_table() && !visitor.rejoined) app().close_above(*this);
    visit_->send(request::Watch{*code_});
  }

  // Returns whether the screen goes on.
  bool read_refusals() {
    static constexpr std::array entering{request::Join::type, request::CreateTournament::type};
    static constexpr std::array watching{request::Watch::type};
    const bool is_confirmed = tournament() != nullptr && !mirror().is_in_doubt();
    auto refusal = visit_->take_error(entering);
    // A game that we asked to watch may have ended since, which is not worth a word.
    if (auto unseen = visit_->take_error(watching); unseen && !is_confirmed) refusal = unseen;
    if (refusal) {
      if (!is_confirmed) {
        mirror().forget(*code_);
        close();
      }
      tell(app(), "That did not work", refusal->message);
    }
    return !refusal || is_confirmed;
  }

  void part(LeaveReason reason) {
    close();
    if (reason == LeaveReason::quit) return;
    tell(app(), "You are no longer in the tournament",
         reason == LeaveReason::removed ? "The organiser has removed you."
                                        : "It has been called off.");
  }

  void go_to_table() {
    const std::string match = mirror().table()->match;
    if (const auto shown = table_.lock(); shown && *shown == match)
      return void(mirror().answer_call());
    app().close_above(*this);
    visit_->repeat_table_news();
    auto shown = std::make_shared<const std::string>(match);
    table_ = shown;
    // One who walks away from a game in play wants to stay with the standings.
    open_table(app(), visit_, {}, [this, shown] {
      watches_by_itself_ = mirror().table() == nullptr || mirror().is_game_over();
    });
  }

  // That of the chosen entrant, or else of the best placed who is playing.
  const reply::TournamentGame* game_to_watch() const {
    if (!is_in(TournamentPhase::running) || !visit_->visitor().connected) return nullptr;
    const auto& live = tournament()->live;
    const auto game_of = [&](const reply::EntrantRow& entrant) -> const reply::TournamentGame* {
      const auto game = std::ranges::find_if(live, [&](const reply::TournamentGame& one) {
        return one.game.known() && std::ranges::contains(one.players, entrant.name);
      });
      return game == live.end() ? nullptr : &*game;
    };
    if (chosen() != nullptr && game_of(*chosen()) != nullptr) return game_of(*chosen());
    for (const reply::EntrantRow& entrant : tournament()->standings) {
      if (const auto* game = game_of(entrant)) return game;
    }
    return nullptr;
  }

  void watch(const reply::TournamentGame& game) {
    idle_since_ = app().now();
    visit_->send(request::Watch{game.match});
  }

  void leave() {
    const bool is_own = tournament() != nullptr && tournament() == mirror().own();
    if (!is_own || !mirror().has_stake()) {
      // With no more games to come, a quit cannot land on one.
      if (is_own && mirror().table() != nullptr) visit_->send(request::Quit{});
      if (is_own && !is_in(TournamentPhase::finished)) visit_->send(request::LeaveTournament{});
      return close();
    }
    const auto withdraw = [this] {
      visit_->send(request::LeaveTournament{});
      if (mirror().table() != nullptr) visit_->send(request::Quit{});
    };
    std::string text = "From the lobby, you are brought back when it needs you.";
    if (tournament()->you.entry) text += " If you withdraw, you play no more of its games.";
    if (tournament()->you.organises)
      text += " When its organiser withdraws, an entrant takes over, if there is one.";
    ask(app(), Dialog{"Leave the tournament?",
                      text,
                      {{"Stay", U'n'},
                       {"Look at the lobby", U'l', [this] { close(); }},
                       final_button("Withdraw", withdraw)},
                      colour::amber});
  }

  bool enters_once_created_;
  int welcomes_;
  Time idle_since_;
  bool watches_by_itself_ = true;
  std::weak_ptr<const std::string> table_;  // The code of the table above, while there is one.
};

// A table of any other kind remembers its own seats.
void remember_tournament(Profile& profile, ServerVisit& visit) {
  TournamentMirror& mirror = visit.tournament();
  if (mirror.is_at_other_table() || !visit.visitor().connected) return;
  if (mirror.has_stake()) {
    profile.hold(RememberedSeats{
        visit.access(), mirror.own()->title, {visit.visitor().identity}, mirror.own()->code, true});
  } else if (mirror.is_remembered) {
    profile.hold(std::nullopt);
  }
  mirror.is_remembered = mirror.has_stake();
}

}  // namespace

void open_tournament(App& app, VisitPtr visit, std::string code, Entry entry) {
  // As the server spells it in its answers.
  for (char& letter : code) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  visit->take_table_news();  // Its refusals are of earlier requests.
  visit->send(entry == Entry::enter ? ClientMessage(request::Join{code}) : request::Watch{code});
  app.open(std::make_unique<TournamentScreen>(app, std::move(visit), code));
}

void create_tournament(App& app, VisitPtr visit, const request::CreateTournament& terms,
                       bool plays) {
  if (visit->tournament().has_stake())
    throw std::runtime_error("You are in a tournament already. Withdraw from it first.");
  visit->take_table_news();
  visit->send(terms);
  app.open(std::make_unique<TournamentScreen>(app, std::move(visit), "", plays));
}

bool follow_tournament(App& app, const Screen& lobby, const VisitPtr& visit) {
  TournamentMirror& mirror = visit->tournament();
  remember_tournament(app.profile(), *visit);
  if (mirror.own() == nullptr || mirror.is_at_other_table() || visit->visitor().lost())
    return false;
  const std::string& code = mirror.own()->code;
  const bool has_news = mirror.take_news();
  const bool is_called = mirror.is_called() && mirror.table()->tournament == code;
  const auto shown = mirror.on_screen.lock();
  if (!(has_news || is_called) || (shown && (shown->empty() || *shown == code))) return false;
  app.close_above(lobby);
  app.open(std::make_unique<TournamentScreen>(app, visit, code));
  return true;
}

}  // namespace parlor::tui
