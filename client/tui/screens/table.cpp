// The screen of a table, before, during and after play.
#include "client/tui/app/dialog.hpp"
#include "client/tui/model/key_run.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/table_dialogs.hpp"
#include "client/tui/screens/tournament_standings.hpp"
#include "client/tui/screens/waiting_room.hpp"
#include "client/tui/widgets/chat_field.hpp"

namespace parlor::tui {
namespace {

class TableScreen final : public Screen {
 public:
  TableScreen(App& app, VisitPtr visit, TablePlan plan, std::function<void()> afterwards)
      : Screen(app),
        visit_(std::move(visit)),
        afterwards_(std::move(afterwards)),
        just_loaded_(plan.request && std::holds_alternative<request::Load>(*plan.request)),
        in_tournament_(!plan.request && visit_->tournament().table() != nullptr),
        arriving_(plan.request || in_tournament_),
        local_players_(visit_, std::move(plan)),
        waiting_room_(app, local_players_, visit_) {}

  void update() override {
    if (pause_key_.has_come_due(app().now())) local_players_.toggle_pause();
    local_players_.update(app().now());
    if (auto saved = visit_->take<reply::Saved>(); saved && save_path_)
      saved_csv_ = std::move(saved->csv);
    if (local_players_.ended() || (move_on_at_ && app().now() >= *move_on_at_ && !is_busy()))
      return finish();
    ask_about_sign_in(app(), visit_);
    if (const auto complaint = local_players_.take_complaint()) {
      if (complaint->request == request::Save::type) save_path_.reset();
      app().close_above(*this);
      return tell(app(), "That did not work", complaint->message);
    }
    if (local_players_.mirror() == nullptr) return;
    if (!local_players_.leaving() && !in_tournament_)
      app().profile().hold(local_players_.seats_to_remember());
    if (std::exchange(just_loaded_, false))
      has_company() ? ask_about_reserved(app(), local_players_) : seat_reserved(local_players_);

    if (rules_until_ && app().now() >= *rules_until_ && introducing_) app().close_above(*this);
    if (app().is_top(*this)) introducing_ = false;
    introduce_newcomer();
    local_players_.attend(introducing_          ? Attention::first_rules
                          : app().is_top(*this) ? Attention::table
                                                : Attention::dialog,
                          app().now());
    follow_stage();
  }

  WakeTime wake_time() const override {
    const WakeTime own = earlier(pause_key_.wake_time(), is_busy() ? std::nullopt : move_on_at_);
    return earlier(earlier(own, introducing_ ? rules_until_ : std::nullopt),
                   local_players_.wake_time(app().now()));
  }

  void draw(Canvas& canvas) const override {
    const TableMirror* mirror = local_players_.mirror();
    if (mirror == nullptr) {
      draw_waiting(canvas, local_players_.leaving() ? "Leaving the table…" : "Setting the table…");
    } else {
      draw_table(canvas, *mirror);
    }
    if (const std::string text = alert(); !text.empty()) {
      draw_alert(canvas, text);
    } else if (mirror != nullptr && mirror->paused_by() &&
               mirror->fresh_chat(app().now()).empty()) {
      draw_alert(canvas, pause_text(mirror->status(app().now())) + ": the clock has stopped",
                 colour::amber);
    }
  }

  void paste(std::string_view text) override {
    if (chat_.is_open()) return chat_.paste(text);
    TableMirror* mirror = local_players_.mirror();
    if (mirror != nullptr && mirror->in_play()) mirror->playback().view().paste(text);
  }
  bool takes_text() const override { return chat_.is_open(); }

  void press(Key pressed) override {
    in_a_run_ = key_run_.continues(pressed, app().now());
    if (chat_.is_open()) {
      if (const auto line = chat_.press(pressed)) local_players_.chat(*line);
      return;
    }
    if (means_back(pressed)) return leave();
    TableMirror* mirror = local_players_.mirror();
    if (mirror == nullptr) return;
    const Key letter = folded(pressed);
    if (letter == U'?') return show_rules(app(), mirror->table().game());
    if (local_players_.cut_off() != nullptr) return;
    if (pressed == key::people && visit_->is_in_charge()) {
      open_people(app(), visit_);
    } else if (letter == U't' && has_company()) {
      chat_.open();
    } else if ((pressed == key::tab && offers_standings()) || (letter == U'v' && in_tournament_)) {
      show_standings();
    } else if (in_tournament_ && stage() != Stage::playing) {
      return;
    } else if (stage() == Stage::waiting) {
      waiting_room_.press(pressed);
    } else if (stage() == Stage::over) {
      if (letter == U'p' || pressed == key::enter) local_players_.rematch();
      if (letter == U'l') open_leaderboard(app(), mirror->table().game(), visit_);
    } else if (letter == U'p') {
      if (pause_key_.press(in_a_run_, app().now())) local_players_.toggle_pause();
    } else if (mirror->in_play() && !press_as_host(letter)) {
      play(pressed);
    }
  }

 private:
  enum class Stage : std::uint8_t { waiting, playing, over };

  // So moving on must wait.
  bool is_busy() const { return chat_.is_open() || !app().shows(*this); }
  bool has_stake() const { return !local_players_.status(app().now()).at_stake().empty(); }
  // A player's Tab belongs to the game, so they have V.
  bool offers_standings() const {
    const bool plays =
        local_players_.mirror() != nullptr && stage() == Stage::playing && has_stake();
    return in_tournament_ && !plays;
  }

  void show_standings() {
    if (stage() == Stage::over) return finish();
    const std::string code = local_players_.mirror()->table().tournament.value_or("");
    app().open(std::make_unique<StandingsScreen>(app(), visit_, code, [this] { return alert(); }));
  }

  void show_tournament_result() {
    constexpr std::chrono::seconds time_to_see{4};
    move_on_at_ = app().now() + time_to_see;
    const TableMirror& mirror = *local_players_.mirror();
    const Ending verdict =
        mirror.playback().view().verdict(*mirror.result(), local_players_.status(app().now()));
    ask(app(), Dialog{.title = verdict.title,
                      .text = verdict.text,
                      .buttons = {{"Standings", 0, [this] { move_on_at_ = app().now(); }}},
                      .is_left_over = [](Key pressed) { return pressed == key::enter; },
                      .play_on =
                          [this](Key pressed) {
                            if (pressed == key::tab) move_on_at_ = app().now();
                            return pressed == key::tab;
                          },
                      .refresh = follow_result(local_players_, visit_, verdict.text)});
  }

  void introduce_newcomer() {
    if (!local_players_.is_seated() || !std::exchange(arriving_, false)) return;
    const AnyGame game = local_players_.mirror()->table().game();
    app().profile().choose_game(game);
    introducing_ = !app().profile().has_seen_rules(name_of(game));
    if (introducing_) introduce(app(), game);
    if (!introducing_ || !in_tournament_) return;
    // A whole round waits for this table.
    rules_until_ = app().now() + std::chrono::seconds(30);
    app().profile().note_rules_seen(name_of(game));
  }

  void follow_stage() {
    const Stage stage = this->stage();
    if (stage == stage_ || local_players_.leaving() || !app().shows(*this) ||
        (chat_.is_open() && stage == Stage::over))
      return;
    stage_ = stage;
    if (introducing_ && stage == Stage::playing) return;
    // A question about the last stage has no good answer in this one.
    app().close_above(*this);
    if (stage != Stage::over) return;
    in_tournament_ ? show_tournament_result() : show_result(app(), local_players_, visit_);
  }

  void play(Key pressed) {
    auto command = local_players_.mirror()->playback().view().press(
        pressed, local_players_.status(app().now()));
    if (!command) return;
    // One person's run of a key must not play the next person's turn.
    held_back_ = in_a_run_ && last_to_play_ && last_to_play_ != command->seat;
    if (held_back_) return;
    last_to_play_ = command->seat;
    local_players_.give(std::move(*command));
  }

  // A key of play closes a dialog that the finger beside it has opened, and is played.
  PlayOn play_on() {
    return [this](Key pressed) {
      if (!local_players_.is_seated() ||
          !local_players_.mirror()->playback().view().plays_with(pressed))
        return false;
      // Enter is "Keep playing", or lands on a final button by mistake.
      if (pressed == key::enter) return false;
      press(pressed);
      return true;
    };
  }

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
    return clock_warning(local_players_.status(app().now()));
  }

  bool has_company() const { return !visit_->access().is_private(); }
  bool can_save() const { return about_game(local_players_.mirror()->table().game()).can_save; }

  void finish() {
    const Person& visitor = visit_->visitor();
    // A server that comes back will still have the seat.
    const bool may_return = visitor.lost() && visitor.trouble->code != code::replaced &&
                            !visitor.sent_away() && !local_players_.leaving();
    if (!in_tournament_)
      may_return ? app().profile().set_aside() : app().profile().hold(std::nullopt);
    if (!visitor.lost() && local_players_.left_a_crowd()) app().retain(visit_->local_server());
    close();
    if (afterwards_) afterwards_();
    if (saved_csv_) {
      store_saved_game(app(), *save_path_, *saved_csv_);
    } else if (!local_players_.farewell().empty()) {
      Dialog farewell{"That did not work", local_players_.farewell(), {{"OK"}}};
      if (local_players_.mirror() != nullptr) {
        farewell.title = "You are no longer at the table";
        farewell.is_left_over = [](Key pressed) { return pressed == key::enter; };
      }
      ask(app(), std::move(farewell));
    }
  }

  void leave() {
    const TableMirror* mirror = local_players_.mirror();
    if (mirror != nullptr && mirror->in_play() && local_players_.is_seated() && !has_stake())
      return local_players_.leave(app().now());
    // A quit could cross with our next seat, and give that up.
    if (in_tournament_ && (mirror == nullptr || offers_standings())) return finish();
    if (mirror == nullptr || local_players_.leaving()) return local_players_.leave(app().now());
    if (stage() == Stage::waiting && local_players_.is_host())
      return ask_to_leave_as_host(app(), local_players_);
    if (stage() == Stage::playing && local_players_.is_seated()) {
      // Otherwise the last move is being shown, and the result is still to be seen.
      if (mirror->in_play()) ask_to_quit(app(), local_players_, play_on());
      return;
    }
    local_players_.leave(app().now());
  }

  bool press_as_host(Key letter) {
    if (!local_players_.is_host()) return false;
    if (letter == U'e') {
      ask_to_end(app(), local_players_, play_on());
    } else if (letter == U'x') {
      ask_to_remove_absent(app(), local_players_, play_on());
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
    ask_where_to_write(app(), {"Save the game",
                               "The table closes, and you can go on later.",
                               saves_folder() / name,
                               save,
                               {},
                               "save and close"});
  }

  std::string describe(const TableMirror& mirror, const PlayStatus& status) const {
    if (std::string chat = mirror.fresh_chat(app().now()); !chat.empty()) return chat;
    std::string text = status.ours.empty() ? "Watching" : "";
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " · ") + part; };
    if (held_back_ && mirror.in_play() && status.waiting.size() == 1 &&
        status.may_act(status.waiting.first()))
      return status.name(status.waiting.first()) + " is next: let go of the key first";
    if (const std::string score = score_text(mirror, app().now()); !score.empty())
      add("Wins: " + score);
    if (!mirror.table().ranked) add("Unranked");
    const std::string spectators = spectators_text(mirror.table(), visit_->visitor().identity.name);
    if (has_company() && !spectators.empty()) add(spectators);
    if (const auto* tournament = visit_->tournament().own();
        in_tournament_ && tournament != nullptr) {
      add(tournament->progress);
    } else if (has_company()) {
      add("Table " + mirror.table().match);
    }
    return text;
  }

  Hints hints(const TableMirror& mirror, const PlayStatus& status) const {
    const Hint go{"Q", mirror.in_play() && has_stake() ? "quit" : "leave"};
    if (local_players_.cut_off() != nullptr) return {{"?", "rules"}, go};
    Hints all;
    if (offers_standings()) {
      all = {{"Tab", "standings"}};
    } else if (stage() == Stage::waiting) {
      all = waiting_room_.hints();
    } else if (stage() == Stage::over) {
      all = {{"P", "play again"}, {"L", "leaderboard"}};
    } else {
      if (has_stake()) all = mirror.playback().view().hints(status);
      if (in_tournament_) all.push_back({"V", "standings"});
      if (local_players_.can_pause()) all.push_back({"P", status.paused_by ? "resume" : "pause"});
      const bool any_away =
          std::ranges::count(status.players, Presence::away, &reply::SeatInfo::presence) > 0;
      if (local_players_.is_host() && any_away) all.push_back({"X", "remove"});
      if (local_players_.is_host() && can_save()) all.push_back({"S", "save"});
    }
    all.push_back({"?", "rules"});
    if (has_company()) all.push_back({"T", "chat"});
    if (local_players_.is_host() && mirror.in_play()) all.push_back({"E", "end"});
    all.push_back(go);
    return all;
  }

  void draw_table(Canvas& canvas, const TableMirror& mirror) const {
    const auto* trouble = local_players_.cut_off();
    PlayStatus status = local_players_.status(app().now());
    if (trouble != nullptr) status.waiting = {};
    const GameView& view = mirror.playback().view();
    const bool waiting = stage() == Stage::waiting;
    draw_title(canvas, title_of(mirror.table().game()), describe(mirror, status));
    const Rect panel = view.draw_board(canvas, body_of(canvas), waiting ? PlayStatus{} : status);
    if (trouble != nullptr && !mirror.result()) {
      draw_cut_off(canvas, panel, trouble->code == code::shutdown, has_stake());
    } else {
      const Rect rest =
          waiting ? waiting_room_.draw(canvas, panel) : view.draw_panel(canvas, panel, status);
      // The result's dialog would leave only the ends of its lines in sight.
      if (stage() != Stage::over || app().is_top(*this))
        mirror.playback().draw_log(canvas, rest, app().now(), chat_.is_open());
    }
    draw_hints(canvas, hints(mirror, status));
    chat_.draw(canvas);
  }

  VisitPtr visit_;
  std::function<void()> afterwards_;
  bool just_loaded_;
  bool in_tournament_;  // Its screen lies beneath, and takes us on to the next table.
  WakeTime move_on_at_;
  bool arriving_;  // At a new table, not back at an old one.
  bool introducing_ = false;
  WakeTime rules_until_;
  LocalPlayers local_players_;
  WaitingRoom waiting_room_;
  Stage stage_ = Stage::waiting;
  KeyRun key_run_;
  bool in_a_run_ = false;
  ToggleKey pause_key_;
  std::optional<Seat> last_to_play_;
  bool held_back_ = false;
  ChatField chat_;
  std::optional<platform::Path> save_path_;
  std::optional<std::string> saved_csv_;
};

}  // namespace

void open_table(App& app, VisitPtr visit, TablePlan plan, std::function<void()> afterwards) {
  app.open(
      std::make_unique<TableScreen>(app, std::move(visit), std::move(plan), std::move(afterwards)));
}

}  // namespace parlor::tui
