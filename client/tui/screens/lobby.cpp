// A server's tables, people and tournaments, kept up to date.
#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/lobby_hosting.hpp"
#include "client/tui/screens/lobby_invitations.hpp"
#include "client/tui/screens/lobby_people.hpp"
#include "client/tui/screens/lobby_tables.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/tournaments.hpp"
#include "client/tui/widgets/chat_field.hpp"

namespace parlor::tui {
namespace {

class LobbyScreen final : public Screen {
 public:
  LobbyScreen(App& app, VisitPtr visit)
      : Screen(app),
        visit_(std::move(visit)),
        hosting_(app, *this, visit_),
        people_(visit_),
        invitations_(app, *this, visit_) {}

  void update() override {
    if (follow_tournament(app(), *this, visit_)) return;
    const Person& visitor = visit_->visitor();
    people_.update(app().shows(*this));
    invitations_.update();
    ask_about_sign_in(app(), visit_);
    if (!app().shows(*this)) {
      hosting_.note_covered();
      return tables_.ask_again();
    }
    if (visitor.lost()) {
      // A table that has just closed for this reason is saying so, in a dialog that must stay.
      if (tables_.has_asked()) {
        tell(app(),
             visitor.trouble->code.empty() || visitor.trouble->code == code::shutdown
                 ? "The server is gone"
                 : "You are no longer on the server",
             visitor.trouble->message);
      }
      if (tables_.has_asked() || app().is_top(*this)) close();
      return;
    }
    read_news();
    read_personal_news();
    hosting_.update();
    if (const auto page = tables_.page_due(visitor.connection())) {
      visit_->send(request::Browse{*page});
      visit_->send(request::Tournaments{});
    }
  }

  WakeTime wake_time() const override { return hosting_.wake_time(); }

  void draw(Canvas& canvas) const override {
    if (hosting_.shows_large_code()) return hosting_.draw_large_code(canvas);
    const Person& visitor = visit_->visitor();
    draw_title(canvas, "Lobby of " + visit_->server_name(),
               visitor.identity.name + " at " + visit_->access().address.short_text());
    if (!list_trouble_.empty()) draw_alert(canvas, "The list of tables is out of date.");
    if (!notice_.empty()) draw_alert(canvas, notice_);
    draw_link_trouble(canvas, *visit_);

    const Invitation* invitation = hosting_.code_beside(canvas, tables_.count() > 0);
    const Size code = invitation == nullptr ? Size{} : invitation->cells();
    Rect page = body_of(canvas).inset(2, 0).centred({96 + code.width, 36});
    draw_device_keys(canvas, page.inset(1, 0));
    page = page.below(1);
    if (invitation != nullptr) {
      invitation->paint_code(
          canvas, {page.right() - code.width, std::min(page.y, page.bottom() - code.height)});
      page.width -= code.width + 1;
    }
    page = hosting_.draw(canvas, draw_other_keys(canvas, page));
    draw_lists(canvas, draw_tournament(canvas, page));
    draw_hints(canvas, hints());
    chat_.draw(canvas);
  }

  void paste(std::string_view text) override { chat_.paste(text); }
  bool takes_text() const override { return chat_.is_open(); }

  std::optional<std::string> before_interrupt() const override {
    return hosting_.before_interrupt();
  }

  void press(Key pressed) override {
    if (hosting_.shows_large_code()) return void(hosting_.press(pressed));
    if (chat_.is_open()) {
      if (const auto line = chat_.press(pressed)) visit_->send(request::LobbyChat{*line});
      return;
    }
    if (pressed == key::left || pressed == key::right) {
      among_people_ = pressed == key::right;
      return people_.choose_somebody_else();
    }
    if (among_people_ ? people_.list().press(pressed) : tables_.press(pressed)) return;
    if (means_back(pressed)) return hosting_.leave();
    if (!visit_->visitor().connected || hosting_.press(pressed)) return;
    const auto* chosen = tables_.chosen();
    const Key letter = folded(pressed);
    if (among_people_ && press_on_person(letter)) return;
    if (letter == U'c' || (pressed == key::enter && chosen == nullptr)) {
      ask_which_game("Create a table", [this](const AnyGame& game) {
        open_setup(app(), game, Mode::network, visit_);
      });
    } else if (chosen != nullptr && (pressed == key::enter || letter == U'j' || letter == U'w')) {
      go_to(*chosen, letter != U'w');
    } else if (letter == U'n') {
      ask_which_game("Play now", [this](const AnyGame& game) {
        open_table(app(), visit_, {request::PlayNow{game}});
      });
    } else if (letter == U't') {
      chat_.open();
    } else if (letter == U'u') {
      open_tournaments(app(), visit_);
    } else if (letter == U'e' && tournament_) {
      open_tournament(app(), visit_, tournament_->code,
                      tournament_->can_join ? Entry::enter : Entry::follow);
    } else if (letter == U'o') {
      open_saves(app(), visit_);
    } else if (letter == U'd') {
      visit_->send(request::AddDevice{agreement_.emplace().share()});
    } else if (letter == U'r') {
      open_history(app(), visit_);
    } else if (letter == U'l') {
      const auto game = chosen == nullptr ? std::nullopt : chosen->game.known();
      open_leaderboard(app(), game.value_or(app().profile().game()), visit_);
    }
  }

 private:
  void go_to(const reply::TableRow& table, bool to_play) {
    if (!table.is_known()) return tell(app(), "Cannot join", std::string(table_is_too_new));
    const bool joins = to_play && has_seat_for(table, visit_->visitor().identity.name);
    open_table(app(), visit_,
               {joins ? ClientMessage(request::Join{table.match}) : request::Watch{table.match}});
  }

  // Says whether the key is one that acts on a person.
  bool press_on_person(Key letter) {
    const reply::Person* person = people_.chosen();
    if (person != nullptr && letter == U'v') {
      open_player(app(), visit_, person->name, app().profile().game());
    } else if (person != nullptr && letter == U'w' && !person->match.empty()) {
      open_table(app(), visit_, {request::Watch{person->match}});
    } else if (letter == key::enter && people_.can_invite_chosen()) {
      open_table(app(), visit_, {request::Invite{person->name, app().profile().game()}});
    } else if (letter == U'g') {
      app().profile().choose_game(
          all_games[(app().profile().game().index() + 1) % all_games.size()]);
    }
    return letter == U'v' || letter == U'w' || letter == U'j' || letter == key::enter;
  }

  Hints hints() const {
    if (among_people_) {
      const reply::Person* person = people_.chosen();
      return {{"Enter", std::format("invite: {}", title_of(app().profile().game())),
               people_.can_invite_chosen()},
              {"G", "game"},
              {"W", "watch", person != nullptr && !person->match.empty()},
              {"V", "page"},
              {"←", "tables"},
              {"N", "play now"},
              {"T", "chat"},
              {"Q", "leave"}};
    }
    const auto* table = tables_.chosen();
    return {{"Enter", "join",
             table != nullptr && has_seat_for(*table, visit_->visitor().identity.name)},
            {"W", "watch", table != nullptr && table->is_known()},
            {"N", "play now"},
            {"C", "create"},
            {"→", "people"},
            {"T", "chat"},
            {"Q", "leave"}};
  }

  Rect draw_tournament(Canvas& canvas, Rect room) const {
    if (!tournament_) return room;
    Pen(canvas, room.inset(1, 0))
        .write("E", style::accent)
        .write(tournament_->can_join ? " enters " : " follows ")
        .write(tournament_->title, style::good)
        .write(std::format(": {}", tournament_->progress));
    return room.below(1);
  }

  void draw_lists(Canvas& canvas, Rect room) const {
    constexpr int least_for_people = 6;
    if (tables_.count() > 0) {
      const int rows = std::min(room.height * 3 / 5, room.height - least_for_people);
      room = draw_tables(canvas, room, rows, tables_, !among_people_);
    } else {
      Pen pen(canvas, room.inset(1, 0));
      pen.paragraph(list_trouble_.empty() ? "No tables yet. N plays now." : list_trouble_);
      room = room.below(pen.rest().y - room.y + 1);
    }
    people_.draw(canvas, room, among_people_);
  }

  // The footer has no room for these keys.
  void draw_device_keys(Canvas& canvas, Rect room) const {
    Pen pen(canvas, room);
    pen.write_right("Server key " + sign_in::short_fingerprint(visit_->fingerprint()),
                    style::muted);
    pen.write("D", style::accent).write(" add a device  ");
    if (visit_->is_in_charge()) pen.write("P", style::accent).write(" people and password");
  }

  // Returns the room that is left. Beside the QR code they take two lines.
  Rect draw_other_keys(Canvas& canvas, Rect room) const {
    Pen pen(canvas, room.inset(1, 0));
    pen.write("U", style::accent).write(" tournaments  ");
    pen.write("R", style::accent).write(" replays  ");
    pen.write("O", style::accent).write(" load");
    const bool is_narrow = room.width < 64;
    is_narrow ? pen.next_line() : pen.write("  ");
    pen.write("L", style::accent).write(" leaderboards and ratings");
    return room.below(is_narrow ? 3 : 2);
  }

  void read_personal_news() {
    if (const auto renamed = visit_->take<reply::Renamed>())
      tell(app(), "Your name", renamed_text(*renamed));
    if (const auto error = visit_->take_error(topic::add_device))
      tell(app(), "That did not work", error->message);
    const auto offer = visit_->take<reply::AddDevice>();
    if (!offer || !agreement_) return;
    const auto digits = std::exchange(agreement_, {})->code(offer->share);
    if (!digits) return tell(app(), "That did not work", "The server's answer makes no code.");
    tell(app(), "Add a device",
         "On the other device, join this server as " + visit_->visitor().identity.name +
             " and type this code:\n\n" + *digits + "\n\nIt works once, within " +
             counted(offer->seconds, "second") +
             ". That device then takes over from this one, "
             "and either can come back under the name.");
  }

  void read_news() {
    if (const auto error = visit_->take_error(topic::tables)) {
      // The feed may bring the same fault with every change, so it is told once.
      if (list_trouble_.empty() && app().is_top(*this))
        tell(app(), "That did not work", error->message);
      if (error->request) list_trouble_ = error->message;
    }
    if (auto tables = visit_->take<reply::Tables>()) {
      tables_.show(std::move(*tables));
      list_trouble_.clear();
    }
    read_tournaments();
    for (const Received& received : visit_->take_all<reply::Notice>()) {
      const auto& notice = std::get<reply::Notice>(received.message);
      if (!hosting_.hear(notice)) notice_ = notice.code == code::storage ? notice.message : "";
    }
    if (const auto left = visit_->take<reply::Left>(); left && left->reason == LeaveReason::saved)
      tell(app(), "Game saved", std::string(where_to_find_save));
  }

  // One that can be entered comes before one that can only be followed.
  void read_tournaments() {
    if (!visit_->take_named_errors(topic::tournaments).empty()) tournament_.reset();
    auto list = visit_->take<reply::Tournaments>();
    if (!list) return;
    std::erase_if(list->rows, [](const reply::TournamentRow& row) {
      return row.phase.known() == TournamentPhase::finished;
    });
    const auto best = std::ranges::max_element(list->rows, {}, &reply::TournamentRow::can_join);
    tournament_ = best == list->rows.end() ? std::nullopt : std::optional(*best);
  }

  void ask_which_game(std::string title, const std::function<void(const AnyGame&)>& then) {
    Dialog dialog{std::move(title), "Which game?", {}};
    for (const auto& game : all_games) {
      dialog.buttons.push_back({std::string(title_of(game)), static_cast<Key>(U'1' + game.index()),
                                [then, game] { then(game); }});
    }
    dialog.focus = app().profile().game().index();
    ask(app(), std::move(dialog));
  }

  VisitPtr visit_;
  LobbyHosting hosting_;
  std::optional<sign_in::CodeAgreement> agreement_;
  LobbyTables tables_;
  LobbyPeople people_;
  ChatField chat_;
  bool among_people_ = false;  // The selection is on a person, not on a table.
  LobbyInvitations invitations_;
  std::optional<reply::TournamentRow> tournament_;
  std::string list_trouble_;
  std::string notice_;
};

}  // namespace

void open_lobby(App& app, VisitPtr visit) {
  // Finding the server open must not replace a remembered password with none, or a wrong one.
  const auto& hosting = visit->hosting();
  const bool knows_password = visit->access().password_source != PasswordSource::unknown;
  if (hosting && (!hosting->already || (hosting->password && knows_password)))
    app.profile().remember_hosting(visit->access());
  app.open(std::make_unique<LobbyScreen>(app, std::move(visit)));
}

}  // namespace parlor::tui
