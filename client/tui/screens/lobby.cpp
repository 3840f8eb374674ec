// A server's tables, kept up to date.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/approval.hpp"
#include "client/tui/screens/invitation.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/table_terms.hpp"
#include "client/tui/screens/tournaments.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

constexpr std::string_view table_is_too_new = "This table needs a newer Parlor.";

std::string harm_of_stopping(std::optional<int> guests) {
  return "Leaving disconnects " + (guests ? counted(*guests, "guest") : "any guests") +
         ", unless another window or parlor-server is hosting too. Their games wait until you "
         "host again.";
}

int open_seats(const reply::TableRow& table) {
  return table.free_seats - static_cast<int>(table.held_for.size());
}

bool has_seat_for(const reply::TableRow& table, const std::string& name) {
  const auto is_ours = [&](const std::string& held) { return name_key(held) == name_key(name); };
  return table.is_known() &&
         (open_seats(table) > 0 || std::ranges::any_of(table.held_for, is_ours));
}

std::string state_of(const reply::TableRow& table) {
  if (!table.is_known()) return "newer Parlor";
  if (table.phase.known() != Phase::waiting) return "playing";
  if (open_seats(table) > 0) return counted(open_seats(table), "seat") + " free";
  return table.free_seats > 0 ? counted(table.free_seats, "seat") + " held" : "starting";
}

Row lobby_row(const reply::TableRow& table) {
  std::vector<std::string> players = table.players;
  std::erase(players, "");
  return {table.match, listed_title(table.game), listed(players),
          table.turn_seconds ? clock_text(*table.turn_seconds) : "", state_of(table)};
}

void draw_terms(Canvas& canvas, Rect room, const reply::TableRow& table) {
  canvas.fill(room.row(0), style::muted, U'─');
  Pen pen(canvas, room.below(1).inset(1, 0));
  if (table.watchers > 0) pen.write_right(counted(table.watchers, "spectator"), style::muted);
  pen.line(terms_text(table.rules, table.turn_seconds, table.pace));
  if (!table.is_known()) return void(pen.line(table_is_too_new, style::warning));
  if (!table.ranked.value_or(true)) pen.write("Unranked. ", style::warning);
  if (!table.held_for.empty()) pen.write("Held for " + listed(table.held_for) + ".");
}

class LobbyScreen final : public Screen {
 public:
  LobbyScreen(App& app, VisitPtr visit)
      : Screen(app), visit_(std::move(visit)), roster_(visit_), approval_(app, roster_) {}

  void update() override {
    if (follow_tournament(app(), *this, visit_)) return;
    const Person& visitor = visit_->visitor();
    ask_about_sign_in(app(), visit_);
    if (!app().shows(*this)) {
      roster_.ask_soon();
      return browsing_.reset();
    }
    if (visitor.lost()) {
      // A table that has just closed for this reason is saying so, in a dialog that must stay.
      if (browsing_) {
        tell(app(),
             visitor.trouble->code.empty() || visitor.trouble->code == code::shutdown
                 ? "The server is gone"
                 : "You are no longer on the server",
             visitor.trouble->message);
      }
      if (browsing_ || app().is_top(*this)) close();
      return;
    }
    read_news();
    read_personal_news();
    if (visit_->is_in_charge()) follow_waiting_devices();

    const std::pair wanted{visitor.welcomes, list_.selected() / page_step * page_step};
    if (visitor.connected && browsing_ != wanted) {
      browsing_ = wanted;
      addresses_ = lan_addresses(visit_->access());  // A restart may change the port.
      visit_->send(request::Browse{{std::max(0, wanted.second - page_step), 3 * page_step}});
    }
    follow_invitation();
  }

  WakeTime wake_time() const override {
    if (!app().shows(*this) || roster_.roster().waiting.empty()) return std::nullopt;
    return earlier(roster_.wake_time(), approval_.wake_time());
  }

  void draw(Canvas& canvas) const override {
    if (shows_large_code_) return invitation_->draw_large(canvas, terminal_is_light_);
    const Person& visitor = visit_->visitor();
    draw_title(canvas, "Lobby of " + visit_->server_name(),
               visitor.identity.name + " at " + visit_->access().address.short_text());
    if (!list_trouble_.empty()) draw_alert(canvas, "The list of tables is out of date.");
    if (!notice_.empty()) draw_alert(canvas, notice_);
    if (visitor.trouble)
      draw_alert(canvas, visitor.trouble->message + (visitor.lost() ? "" : " Trying to rejoin…"));

    Rect page = page_of(canvas);
    if (has_room_for_code(canvas)) {
      const Size code = invitation_->cells();
      const int height = std::max(page.height, code.height) + 1;
      const Rect both = body_of(canvas).inset(2, 0).centred({page.width + code.width, height});
      draw_server_line(canvas, both.row(0).inset(1, 0));
      invitation_->paint_code(canvas, {both.right() - code.width, both.y + 1});
      page = {both.x, both.y + 2, both.width - code.width - 1, both.height - 3};
    } else {
      draw_server_line(canvas, page.row(0).inset(1, 0));
      page = page.below(2);
    }
    if (visit_->access().open_to_lan) {
      Pen pen(canvas, page.beyond(1));
      write_hosting(pen);
      page = page.below(pen.rest().y - page.y + 1);
    }
    draw_tables(canvas, approval_.draw(canvas, page));
    const auto* chosen = row_at(list_.selected());
    draw_hints(canvas, {{"Enter", "join",
                         chosen != nullptr && has_seat_for(*chosen, visitor.identity.name)},
                        {"W", "watch", chosen != nullptr && chosen->is_known()},
                        {"C", "create"},
                        {"O", "load"},
                        {"R", "replays"},
                        {"L", "leaderboards"},
                        {"Q", "leave"}});
  }

  std::optional<std::string> before_interrupt() const override {
    if (!is_hosting()) return std::nullopt;
    return "You are hosting. " + harm_of_stopping(std::nullopt);
  }

  void press(Key pressed) override {
    if (shows_large_code_) {
      if (pressed == key::tab) terminal_is_light_ = !terminal_is_light_;
      shows_large_code_ = pressed == key::tab;
      return;
    }
    if (list_.press(pressed)) return;
    if (means_back(pressed)) return leave();
    if (!visit_->visitor().connected || approval_.press(pressed)) return;
    const auto* chosen = row_at(list_.selected());
    const Key letter = folded(pressed);
    if (letter == U'c' || (pressed == key::enter && chosen == nullptr)) {
      ask_which_game();
    } else if (chosen != nullptr && (pressed == key::enter || letter == U'j' || letter == U'w')) {
      if (!chosen->is_known()) return tell(app(), "Cannot join", std::string(table_is_too_new));
      const bool joins = letter != U'w' && has_seat_for(*chosen, visit_->visitor().identity.name);
      open_table(
          app(), visit_,
          {joins ? ClientMessage(request::Join{chosen->match}) : request::Watch{chosen->match}});
    } else if (letter == U'i') {
      shows_large_code_ = invitation_.has_value();
    } else if (letter == U'o') {
      open_saves(app(), visit_);
    } else if (letter == U'd') {
      visit_->send(request::AddDevice{agreement_.emplace().share()});
    } else if ((letter == U'p' || pressed == key::people) && visit_->is_in_charge()) {
      open_people(app(), visit_);
    } else if (letter == U'u') {
      open_tournaments(app(), visit_);
    } else if (letter == U'r') {
      open_history(app(), visit_);
    } else if (letter == U'l') {
      const auto game = chosen == nullptr ? std::nullopt : chosen->game.known();
      open_leaderboard(app(), game.value_or(app().profile().game()), visit_);
    }
  }

 private:
  // We ask for the rows around the selection, and for others when it has moved this far.
  static constexpr int page_step = max_page / 3;
  static constexpr int least_list = 70;  // Columns.

  bool is_hosting() const { return visit_->hosting() && !visit_->visitor().lost(); }

  // Where the code would squeeze the list, it stays only until there is something else to show.
  bool has_room_for_code(const Canvas& canvas) const {
    constexpr int least_words = 34;
    if (!invitation_ || !canvas.look().has_pixels()) return false;
    const bool idle =
        tables_.total == 0 && roster_.roster().waiting.empty() && !visit_->hosting()->already;
    const Rect room = body_of(canvas).inset(2, 0).below(1);
    const Size code = invitation_->cells();
    return code.height <= room.height &&
           code.width + (idle ? least_words : least_list) < room.width;
  }

  void draw_tables(Canvas& canvas, Rect page) const {
    const std::string if_empty =
        list_trouble_.empty() ? "No tables yet. Press C to create one." : list_trouble_;
    if (page.width < least_list) return void(Pen(canvas, page.beyond(1)).paragraph(if_empty));
    const Columns columns{
        {"Table", 5}, {"Game", 16}, {"Players"}, {"Clock", 6, Align::right}, {"Status", 12}};
    const auto row = [this](int index) {
      return row_at(index) == nullptr ? Row{"…"} : lobby_row(*row_at(index));
    };
    const Rect terms = page.below(page.height - 3);
    page.height -= terms.height;
    list_.draw(canvas, page, columns, row, if_empty);
    const auto* chosen = row_at(list_.selected());
    if (chosen != nullptr) draw_terms(canvas, terms, *chosen);
  }

  void follow_invitation() {
    const auto& entry = roster_.roster().web;
    if (!entry || !is_hosting() || addresses_.empty()) {
      shows_large_code_ = false;
      return invitation_.reset();
    }
    const Address address = Address::parse(addresses_.front());
    if (!invitation_ || !invitation_->is_for(*entry, address)) invitation_.emplace(*entry, address);
  }

  // The footer has no room for these keys.
  void draw_server_line(Canvas& canvas, Rect row) const {
    Pen pen(canvas, row);
    pen.write_right("Server key " + sign_in::short_fingerprint(visit_->fingerprint()),
                    style::muted);
    pen.write("D", style::accent).write(" add a device  ");
    if (visit_->is_in_charge()) pen.write("P", style::accent).write(" people and password");
  }

  void follow_waiting_devices() {
    // A notice tells of each that comes, but not of one that gives up.
    roster_.update(app().now(), {0, 0}, !roster_.roster().waiting.empty());
    approval_.update(app().is_top(*this));
    if (const auto refusal = roster_.take_refusal()) tell(app(), "That did not work", *refusal);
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

  void write_hosting(Pen& pen) const {
    const auto& hosting = visit_->hosting();
    if (!hosting) {
      pen.paragraph(
          "This window is not hosting, as it does not know the server's password. If "
          "nothing else is, leave and choose Host to let your guests back in.",
          style::warning);
      return;
    }
    pen.paragraph(std::string("You are hosting, with ") + (hosting->password ? "a" : "no") +
                  " password. Friends choose Join in parlor, or type:");
    const auto write_to_type = [&](const std::string& text) {
      width_of(text) + 2 <= pen.room().width ? pen.line("  " + text, style::accent)
                                             : pen.paragraph(text, style::accent);
    };
    for (std::size_t index = 0; index < std::min<std::size_t>(addresses_.size(), 3); ++index)
      write_to_type("parlor --connect " + addresses_[index]);
    if (invitation_) {
      pen.write("I", style::accent).line(" shows a QR code. Browsers open:");
      write_to_type(invitation_->address());
    }
    if (!hosting->already) return;
    pen.paragraph("This machine was hosting already, as " + hosting->name +
                      (hosting->password ? ", and keeps the password that it had."
                                         : ", and stays open with no password."),
                  style::warning);
  }

  const reply::TableRow* row_at(int index) const {
    index -= tables_.offset;
    return index >= 0 && index < std::ssize(tables_.rows) ? &tables_.rows[index] : nullptr;
  }

  void read_news() {
    if (const auto error = visit_->take_error(topic::tables)) {
      // The feed may bring the same fault with every change, so it is told once.
      if (list_trouble_.empty() && app().is_top(*this))
        tell(app(), "That did not work", error->message);
      if (error->request) list_trouble_ = error->message;
    }
    if (auto tables = visit_->take<reply::Tables>()) show(std::move(*tables));
    for (const Received& received : visit_->take_all<reply::Notice>()) {
      const auto& notice = std::get<reply::Notice>(received.message);
      if (notice.code == code::approval) shows_large_code_ = false;
      if (notice.code == code::approval || notice.code == code::new_password) {
        roster_.ask_soon();
      } else {
        notice_ = notice.code == code::storage ? notice.message : "";
      }
    }
    if (const auto left = visit_->take<reply::Left>(); left && left->reason == LeaveReason::saved)
      tell(app(), "Game saved", std::string(where_to_find_save));

    const auto status = visit_->take<reply::Status>();
    const auto refusal = visit_->take_error(topic::status);
    if ((status || refusal) && std::exchange(leaving_, false))
      confirm_stop(status ? std::optional(status->guests) : std::nullopt);
  }

  // The selection stays on its table as others come and go.
  void show(reply::Tables tables) {
    const auto* chosen = row_at(list_.selected());
    const std::string match = chosen == nullptr ? "" : chosen->match;
    tables_ = std::move(tables);
    list_trouble_.clear();
    list_.resize(tables_.total);
    const auto same = std::ranges::find(tables_.rows, match, &reply::TableRow::match);
    if (same != tables_.rows.end())
      list_.select(tables_.offset + static_cast<int>(same - tables_.rows.begin()));
  }

  void ask_which_game() {
    Dialog dialog{"Create a table", "Which game?", {}};
    for (const auto& game : all_games) {
      dialog.buttons.push_back({std::string(title_of(game)), static_cast<Key>(U'1' + game.index()),
                                [this, game] { open_setup(app(), game, Mode::network, visit_); }});
    }
    dialog.focus = app().profile().game().index();
    ask(app(), std::move(dialog));
  }

  // The server knows whether anybody else is here, so a host asks it first, if it answers.
  void leave() {
    if (!is_hosting()) return close();
    leaving_ = !leaving_ && visit_->visitor().connected;
    leaving_ ? visit_->send(request::Status{}) : confirm_stop(std::nullopt);
  }

  void confirm_stop(std::optional<int> guests) {
    if (guests == 0) return close();
    ask(app(), Dialog{"Stop hosting?",
                      harm_of_stopping(guests),
                      {{"Keep hosting", U'n'}, final_button("Stop and leave", [this] { close(); })},
                      colour::amber});
  }

  VisitPtr visit_;
  RosterFeed roster_;
  Approval approval_;
  std::optional<sign_in::CodeAgreement> agreement_;
  std::vector<std::string> addresses_;
  std::optional<Invitation> invitation_;
  bool shows_large_code_ = false;
  bool terminal_is_light_ = false;
  std::optional<std::pair<int, int>> browsing_;  // On which connection, and around which row.
  reply::Tables tables_;
  List list_;
  std::string list_trouble_;
  std::string notice_;
  bool leaving_ = false;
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
