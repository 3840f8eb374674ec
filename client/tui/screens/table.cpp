// The screen of a table, before, during and after play.
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/table_dialogs.hpp"
#include "client/tui/screens/waiting_room.hpp"
#include "client/tui/widgets/dialog.hpp"

namespace parlor::tui {
namespace {

class TableScreen final : public Screen {
 public:
  TableScreen(App& app, SessionPtr session, TablePlan plan, std::function<void()> afterwards)
      : Screen(app),
        session_(std::move(session)),
        afterwards_(std::move(afterwards)),
        just_loaded_(plan.request && std::holds_alternative<request::Load>(*plan.request)),
        sitting_(session_, std::move(plan)),
        waiting_room_(app, sitting_, session_->venue()) {}

  void update() override {
    sitting_.update(app().now());
    if (auto saved = session_->take<reply::Saved>(); saved && save_path_)
      saved_csv_ = std::move(saved->csv);
    if (sitting_.ended()) return finish();
    if (auto complaint = sitting_.take_complaint(); !complaint.empty()) {
      app().close_above(*this);
      return tell(app(), "That did not work", std::move(complaint));
    }
    if (sitting_.match() == nullptr) return;
    if (!sitting_.leaving()) app().profile().hold(sitting_.ticket());
    if (std::exchange(just_loaded_, false))
      has_company() ? ask_about_reserved(app(), sitting_) : seat_reserved(sitting_);

    const Stage stage = this->stage();
    if (stage == stage_ || sitting_.leaving() || !app().shows(*this) ||
        (chat_ && stage == Stage::over))
      return;
    // A question about the last stage has no good answer in this one.
    app().close_above(*this);
    stage_ = stage;
    if (stage == Stage::over) show_result(app(), sitting_, session_);
  }

  Alarm alarm() const override { return sitting_.alarm(app().now()); }

  void draw(Canvas& canvas) const override {
    const Match* match = sitting_.match();
    if (match == nullptr) {
      draw_waiting(canvas, sitting_.leaving() ? "Leaving the table…" : "Setting the table…");
    } else {
      draw_match(canvas, *match);
    }
    if (const std::string text = alert(); !text.empty()) draw_alert(canvas, text);
  }

  void press(Key pressed) override {
    if (chat_) return type_chat(pressed);
    if (means_back(pressed)) return leave();
    Match* match = sitting_.match();
    if (match == nullptr) return;
    const Key letter = folded(pressed);
    if (letter == U'?') {
      show_rules(app(), match->table().game());
    } else if (letter == U't' && has_company()) {
      chat_.emplace("", max_chat_length);
    } else if (stage() == Stage::waiting) {
      waiting_room_.press(pressed);
    } else if (stage() == Stage::over) {
      if (letter == U'p' || pressed == key::enter) sitting_.rematch();
      if (letter == U'l') open_leaderboard(app(), match->table().game(), session_);
    } else if (match->in_play() && !press_as_host(letter)) {
      const Moment moment = sitting_.moment(app().now());
      if (auto order = match->playback().view().press(pressed, moment))
        sitting_.give(std::move(*order));
    }
  }

 private:
  enum class Stage : std::uint8_t { waiting, playing, over };

  // A game is not over on screen until its last move has been shown.
  Stage stage() const {
    const Match& match = *sitting_.match();
    if (!match.seq()) return Stage::waiting;
    return match.result() && app().now() >= match.playback().busy_until() ? Stage::over
                                                                          : Stage::playing;
  }

  // A dialog may cover the countdown, but does not stop it.
  std::string alert() const {
    std::string trouble = sitting_.alert();
    if (!trouble.empty() || sitting_.match() == nullptr || app().is_top(*this)) return trouble;
    const Moment moment = sitting_.moment(app().now());
    for (Seat seat = 0; seat < max_seats; ++seat) {
      if (moment.may_act(seat) && moment.seconds_left)
        return "Your clock is running: " + counted(*moment.seconds_left, "second") + " left";
    }
    return "";
  }

  bool has_company() const { return !session_->venue().is_private(); }
  bool can_save() const { return kit_of(sitting_.match()->table().game()).can_save; }

  void finish() {
    const Person& visitor = session_->visitor();
    // A server that comes back will still have the seat.
    const bool may_return =
        visitor.lost() && visitor.trouble->code != code::replaced && !sitting_.leaving();
    may_return ? app().profile().set_aside() : app().profile().hold(std::nullopt);
    close();
    if (afterwards_) afterwards_();
    if (saved_csv_) {
      store_saved_game(app(), *save_path_, *saved_csv_);
    } else if (!sitting_.farewell().empty()) {
      tell(app(),
           sitting_.match() == nullptr ? "That did not work" : "You are no longer at the table",
           sitting_.farewell());
    }
  }

  void leave() {
    const Match* match = sitting_.match();
    if (match != nullptr && match->in_play() && !sitting_.moment(app().now()).ours.empty()) {
      return ask_to_quit(app(), sitting_);
    }
    sitting_.leave(app().now());
  }

  bool press_as_host(Key letter) {
    if (!sitting_.is_host()) return false;
    if (letter == U'e') {
      ask_to_end(app(), sitting_);
    } else if (letter == U'x') {
      ask_to_remove_absent(app(), sitting_);
    } else if (letter == U's' && can_save()) {
      ask_to_save();
    } else {
      return false;
    }
    return true;
  }

  // The server closes the table as it saves, so the file is settled first.
  void ask_to_save() {
    const std::string name = dated_file_name(name_of(sitting_.match()->table().game()), ".csv");
    const auto save = [this](const platform::Path& path) {
      if (!sitting_.alert().empty()) throw std::runtime_error(sitting_.alert());
      save_path_ = path;
      sitting_.command_as_host(request::Save{});
    };
    ask_where_to_write(app(), {"Save the game", "The table closes, and you can go on later.",
                               saves_folder() / name, save});
  }

  void type_chat(Key pressed) {
    if (pressed != key::enter && pressed != key::escape) return void(chat_->press(pressed));
    const std::string text = std::exchange(chat_, std::nullopt)->text();
    if (pressed == key::enter && !text.empty()) sitting_.chat(text);
  }

  std::string describe(const Match& match, const Moment& moment) const {
    if (std::string chat = match.fresh_chat(app().now()); !chat.empty()) return chat;
    std::string text = moment.ours.empty() ? "Watching" : "";
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " · ") + part; };
    if (!match.table().ranked) add("Unranked");
    if (has_company() && match.table().watchers > 0)
      add(counted(match.table().watchers, "spectator"));
    if (has_company()) add("Table " + match.table().match);
    return text;
  }

  Hints hints(const Match& match, const Moment& moment) const {
    Hints all;
    if (stage() == Stage::waiting) {
      all = waiting_room_.hints();
    } else if (stage() == Stage::over) {
      all = {{"P", "play again"}, {"L", "leaderboard"}};
    } else {
      if (!moment.ours.empty()) all = match.playback().view().hints(moment);
      const bool any_away =
          std::ranges::count(moment.players, Presence::away, &reply::SeatInfo::presence) > 0;
      if (sitting_.is_host() && any_away) all.push_back({"X", "remove"});
      if (sitting_.is_host() && can_save()) all.push_back({"S", "save"});
    }
    all.push_back({"?", "rules"});
    if (has_company()) all.push_back({"T", "chat"});
    if (sitting_.is_host() && match.in_play()) all.push_back({"E", "end"});
    all.push_back({"Q", match.in_play() && !moment.ours.empty() ? "quit" : "leave"});
    return all;
  }

  void draw_match(Canvas& canvas, const Match& match) const {
    const Moment moment = sitting_.moment(app().now());
    const GameView& view = match.playback().view();
    const bool waiting = stage() == Stage::waiting;
    draw_title(canvas, title_of(match.table().game()), describe(match, moment));
    const Rect panel = view.draw_board(canvas, body_of(canvas), waiting ? Moment{} : moment);
    const Rect rest =
        waiting ? waiting_room_.draw(canvas, panel) : view.draw_panel(canvas, panel, moment);
    match.playback().draw_log(canvas, rest, app().now(), chat_.has_value());
    if (!chat_) return draw_hints(canvas, hints(match, moment));
    Pen pen(canvas, footer_of(canvas).inset(1, 0));
    pen.write("Say » ", style::accent).write_right("Enter sends, Esc cancels", style::muted);
    chat_->draw(canvas, pen.room(), true);
  }

  SessionPtr session_;
  std::function<void()> afterwards_;
  bool just_loaded_;
  Sitting sitting_;
  WaitingRoom waiting_room_;
  Stage stage_ = Stage::waiting;
  std::optional<TextField> chat_;
  std::optional<platform::Path> save_path_;
  std::optional<std::string> saved_csv_;
};

}  // namespace

void open_table(App& app, SessionPtr session, TablePlan plan, std::function<void()> afterwards) {
  app.open(std::make_unique<TableScreen>(app, std::move(session), std::move(plan),
                                         std::move(afterwards)));
}

}  // namespace parlor::tui
