// The screen of a table, before, during and after play.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/table_dialogs.hpp"
#include "client/tui/screens/waiting_room.hpp"

namespace parlor::tui {
namespace {

class TableScreen final : public Screen {
 public:
  TableScreen(App& app, VisitPtr visit, TablePlan plan, std::function<void()> afterwards)
      : Screen(app),
        visit_(std::move(visit)),
        afterwards_(std::move(afterwards)),
        just_loaded_(plan.request && std::holds_alternative<request::Load>(*plan.request)),
        local_players_(visit_, std::move(plan)),
        waiting_room_(app, local_players_, visit_->access()) {}

  void update() override {
    local_players_.update(app().now());
    if (auto saved = visit_->take<reply::Saved>(); saved && save_path_)
      saved_csv_ = std::move(saved->csv);
    if (local_players_.ended()) return finish();
    if (const auto complaint = local_players_.take_complaint()) {
      if (complaint->request == request::Save::type) save_path_.reset();
      app().close_above(*this);
      return tell(app(), "That did not work", complaint->message);
    }
    if (local_players_.mirror() == nullptr) return;
    if (!local_players_.leaving()) app().profile().hold(local_players_.seats_to_remember());
    if (std::exchange(just_loaded_, false))
      has_company() ? ask_about_reserved(app(), local_players_) : seat_reserved(local_players_);

    const Stage stage = this->stage();
    if (stage == stage_ || local_players_.leaving() || !app().shows(*this) ||
        (chat_ && stage == Stage::over))
      return;
    // A question about the last stage has no good answer in this one.
    app().close_above(*this);
    stage_ = stage;
    if (stage == Stage::over) show_result(app(), local_players_, visit_);
  }

  WakeTime wake_time() const override { return local_players_.wake_time(app().now()); }

  void draw(Canvas& canvas) const override {
    const TableMirror* mirror = local_players_.mirror();
    if (mirror == nullptr) {
      draw_waiting(canvas, local_players_.leaving() ? "Leaving the table…" : "Setting the table…");
    } else {
      draw_table(canvas, *mirror);
    }
    if (const std::string text = alert(); !text.empty()) draw_alert(canvas, text);
  }

  void paste(std::string_view text) override {
    if (chat_) return chat_->paste(text);
    TableMirror* mirror = local_players_.mirror();
    if (mirror != nullptr && mirror->in_play()) mirror->playback().view().paste(text);
  }
  bool takes_text() const override { return chat_.has_value(); }

  void press(Key pressed) override {
    if (chat_) return type_chat(pressed);
    if (means_back(pressed)) return leave();
    TableMirror* mirror = local_players_.mirror();
    if (mirror == nullptr) return;
    const Key letter = folded(pressed);
    if (letter == U'?') {
      show_rules(app(), mirror->table().game());
    } else if (letter == U't' && has_company()) {
      chat_.emplace("", max_chat_length);
    } else if (stage() == Stage::waiting) {
      waiting_room_.press(pressed);
    } else if (stage() == Stage::over) {
      if (letter == U'p' || pressed == key::enter) local_players_.rematch();
      if (letter == U'l') open_leaderboard(app(), mirror->table().game(), visit_);
    } else if (mirror->in_play() && !press_as_host(letter)) {
      const PlayStatus status = local_players_.status(app().now());
      if (auto command = mirror->playback().view().press(pressed, status))
        local_players_.give(std::move(*command));
    }
  }

 private:
  enum class Stage : std::uint8_t { waiting, playing, over };

  // A game is not over on screen until its last move has been shown.
  Stage stage() const {
    const TableMirror& mirror = *local_players_.mirror();
    if (!mirror.seq()) return Stage::waiting;
    return mirror.result() && app().now() >= mirror.playback().busy_until() ? Stage::over
                                                                            : Stage::playing;
  }

  // A dialog may cover the countdown, but does not stop it.
  std::string alert() const {
    std::string trouble = local_players_.alert();
    if (!trouble.empty() || local_players_.mirror() == nullptr || app().is_top(*this))
      return trouble;
    const PlayStatus status = local_players_.status(app().now());
    for (Seat seat = 0; seat < max_seats; ++seat) {
      if (status.may_act(seat) && status.seconds_left)
        return "Your clock is running: " + counted(*status.seconds_left, "second") + " left";
    }
    return "";
  }

  bool has_company() const { return !visit_->access().is_private(); }
  bool can_save() const { return kit_of(local_players_.mirror()->table().game()).can_save; }

  void finish() {
    const Person& visitor = visit_->visitor();
    // A server that comes back will still have the seat.
    const bool may_return =
        visitor.lost() && visitor.trouble->code != code::replaced && !local_players_.leaving();
    may_return ? app().profile().set_aside() : app().profile().hold(std::nullopt);
    close();
    if (afterwards_) afterwards_();
    if (saved_csv_) {
      store_saved_game(app(), *save_path_, *saved_csv_);
    } else if (!local_players_.farewell().empty()) {
      tell(app(),
           local_players_.mirror() == nullptr ? "That did not work"
                                              : "You are no longer at the table",
           local_players_.farewell());
    }
  }

  void leave() {
    const TableMirror* mirror = local_players_.mirror();
    if (mirror != nullptr && mirror->in_play() &&
        !local_players_.status(app().now()).ours.empty()) {
      return ask_to_quit(app(), local_players_);
    }
    local_players_.leave(app().now());
  }

  bool press_as_host(Key letter) {
    if (!local_players_.is_host()) return false;
    if (letter == U'e') {
      ask_to_end(app(), local_players_);
    } else if (letter == U'x') {
      ask_to_remove_absent(app(), local_players_);
    } else if (letter == U's' && can_save()) {
      ask_to_save();
    } else {
      return false;
    }
    return true;
  }

  // The server closes the table as it saves, so the file is settled first.
  void ask_to_save() {
    const std::string name =
        dated_file_name(name_of(local_players_.mirror()->table().game()), ".csv");
    const auto save = [this](const platform::Path& path) {
      if (!local_players_.alert().empty()) throw std::runtime_error(local_players_.alert());
      save_path_ = path;
      local_players_.command_as_host(request::Save{});
    };
    ask_where_to_write(app(), {"Save the game", "The table closes, and you can go on later.",
                               saves_folder() / name, save});
  }

  void type_chat(Key pressed) {
    if (pressed != key::enter && pressed != key::escape) return void(chat_->press(pressed));
    const std::string text = std::exchange(chat_, std::nullopt)->text();
    if (pressed == key::enter && !text.empty()) local_players_.chat(text);
  }

  std::string describe(const TableMirror& mirror, const PlayStatus& status) const {
    if (std::string chat = mirror.fresh_chat(app().now()); !chat.empty()) return chat;
    std::string text = status.ours.empty() ? "Watching" : "";
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " · ") + part; };
    if (!mirror.table().ranked) add("Unranked");
    if (has_company() && mirror.table().watchers > 0)
      add(counted(mirror.table().watchers, "spectator"));
    if (has_company()) add("Table " + mirror.table().match);
    return text;
  }

  Hints hints(const TableMirror& mirror, const PlayStatus& status) const {
    Hints all;
    if (stage() == Stage::waiting) {
      all = waiting_room_.hints();
    } else if (stage() == Stage::over) {
      all = {{"P", "play again"}, {"L", "leaderboard"}};
    } else {
      if (!status.ours.empty()) all = mirror.playback().view().hints(status);
      const bool any_away =
          std::ranges::count(status.players, Presence::away, &reply::SeatInfo::presence) > 0;
      if (local_players_.is_host() && any_away) all.push_back({"X", "remove"});
      if (local_players_.is_host() && can_save()) all.push_back({"S", "save"});
    }
    all.push_back({"?", "rules"});
    if (has_company()) all.push_back({"T", "chat"});
    if (local_players_.is_host() && mirror.in_play()) all.push_back({"E", "end"});
    all.push_back({"Q", mirror.in_play() && !status.ours.empty() ? "quit" : "leave"});
    return all;
  }

  void draw_table(Canvas& canvas, const TableMirror& mirror) const {
    const PlayStatus status = local_players_.status(app().now());
    const GameView& view = mirror.playback().view();
    const bool waiting = stage() == Stage::waiting;
    draw_title(canvas, title_of(mirror.table().game()), describe(mirror, status));
    const Rect panel = view.draw_board(canvas, body_of(canvas), waiting ? PlayStatus{} : status);
    const Rect rest =
        waiting ? waiting_room_.draw(canvas, panel) : view.draw_panel(canvas, panel, status);
    mirror.playback().draw_log(canvas, rest, app().now(), chat_.has_value());
    if (!chat_) return draw_hints(canvas, hints(mirror, status));
    Pen pen(canvas, footer_of(canvas).inset(1, 0));
    pen.write("Say » ", style::accent).write_right("Enter sends, Esc cancels", style::muted);
    chat_->draw(canvas, pen.room(), true);
  }

  VisitPtr visit_;
  std::function<void()> afterwards_;
  bool just_loaded_;
  LocalPlayers local_players_;
  WaitingRoom waiting_room_;
  Stage stage_ = Stage::waiting;
  std::optional<TextField> chat_;
  std::optional<platform::Path> save_path_;
  std::optional<std::string> saved_csv_;
};

}  // namespace

void open_table(App& app, VisitPtr visit, TablePlan plan, std::function<void()> afterwards) {
  app.open(
      std::make_unique<TableScreen>(app, std::move(visit), std::move(plan), std::move(afterwards)));
}

}  // namespace parlor::tui
