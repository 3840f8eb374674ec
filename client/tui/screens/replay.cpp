// Plays a finished match again.
#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/model/replay_source.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/screens.hpp"

namespace parlor::tui {
namespace {

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(App& app, std::unique_ptr<ReplaySource> source)
      : Screen(app), source_(std::move(source)), playback_(source_->summary().game) {}

  void update() override {
    if (export_) return go_on_exporting();
    if (playing_ && shown_ == wanted_ && app().now() >= next_at_) {
      playing_ = wanted_ < last();
      seek(wanted_ + 1);
    }
    if (shown_ == wanted_) return;
    if (auto frame = source_->frame(wanted_, app().now())) show(std::move(*frame));
  }

  WakeTime wake_time() const override {
    const Time now = app().now();
    if (export_) return export_ready_ ? now : source_->wake_time(now);
    return earlier(playback_.next_frame(now), shown_ != wanted_ ? source_->wake_time(now)
                                              : playing_        ? WakeTime(next_at_)
                                                                : std::nullopt);
  }

  void draw(Canvas& canvas) const override {
    const PlayStatus status = this->status();
    const int position = export_ ? export_->frames_written() : wanted_;
    const char* activity = export_ ? "Exporting" : playing_ ? "Playing" : "Paused";
    draw_title(canvas, std::format("Replay: {}", title_of(playback_.game())),
               std::format("{} ×{}  {} {:{}}/{}", activity, speeds[speed_], slider(position),
                           position, std::to_string(last()).size(), last()));
    draw_hints(canvas, {{"Space", playing_ ? "pause" : "play"},
                        {"←→", "step"},
                        {"↑↓", "speed"},
                        {"0-9", "seek"},
                        {"G", "go to"},
                        {"E", "export"},
                        {"?", "rules"},
                        {"Q", "back"}});
    if (!shown_) return;
    const GameView& view = playback_.view();
    Pen pen(canvas,
            view.draw_panel(canvas, view.draw_board(canvas, body_of(canvas), status), status));
    if (result_ && !status.busy())
      pen.next_line().paragraph(view.verdict(*result_, status).title, style::good);
    playback_.draw_log(canvas, pen.rest(), app().now());
  }

  void press(Key pressed) override {
    if (means_back(pressed)) return export_ ? export_.reset() : close();
    const int leap = std::max(10, last() / 20);
    for (const auto& [mover, frame] : {std::pair{key::left, wanted_ - 1},
                                       {key::right, wanted_ + 1},
                                       {key::page_up, wanted_ - leap},
                                       {key::page_down, wanted_ + leap},
                                       {key::home, 0},
                                       {key::end, last()}}) {
      if (pressed != mover) continue;
      playing_ = false;
      return seek(frame);
    }
    if (pressed >= U'0' && pressed <= U'9') seek(last() * static_cast<int>(pressed - U'0') / 10);
    if (pressed == key::up || pressed == U'+') speed_ = std::min(speed_ + 1, speeds.size() - 1);
    if ((pressed == key::down || pressed == U'-') && speed_ > 0) --speed_;
    if (pressed == U' ' || pressed == key::enter) {
      playing_ = !playing_;
      if (playing_ && wanted_ == last()) seek(0);
    }
    if (pressed == U'?') show_rules(app(), playback_.game());
    if (folded(pressed) == U'g') ask_for_frame();
    if (folded(pressed) == U'e') ask_to_export();
  }

 private:
  static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

  int last() const { return source_->summary().frames - 1; }
  void seek(int frame) { wanted_ = std::clamp(frame, 0, last()); }

  std::string slider(int position) const {
    constexpr int width = 16;
    const int knob = std::min(position, last()) * (width - 1) / std::max(last(), 1);
    std::string text;
    for (int cell = 0; cell < width; ++cell) text += cell == knob ? "●" : "─";
    return text;
  }

  PlayStatus status() const {
    PlayStatus status{.waiting = waiting_,
                      .progress = playback_.progress(app().now()),
                      .over = result_.has_value()};
    if (result_) status.places = result_->places;
    const auto& names = source_->summary().players;
    for (std::size_t seat = 0; seat < names.size(); ++seat)
      status.players[seat] = {Presence::here, names[seat]};
    return status;
  }

  // A match may have been played at any pace, so the timing comes from the rules and our speed.
  void show(reply::Frame frame) {
    constexpr Millis pause_between{350};
    constexpr Millis longest{10'000};
    const bool follows = shown_ == wanted_ - 1;
    if (!follows) playback_.clear_log();
    const auto scaled = [&](Millis time) {
      return rounded(static_cast<double>(std::min(time, longest).count()) / speeds[speed_]);
    };
    const Millis natural = std::visit(
        []<Game G>(const Scene<G>& scene) { return animation<G>(scene.events); }, frame.scene);
    frame.busy_ms = follows ? scaled(natural) : 0;
    playback_.show(frame, status(), app().now());
    next_at_ = playback_.busy_until() + Millis(scaled(pause_between));
    shown_ = wanted_;
    waiting_ = frame.waiting;
    result_ = frame.result;
  }

  void ask_for_frame() {
    playing_ = false;
    const auto go = [this](const std::string& text) {
      const auto numbers = numbers_in(text);
      if (!numbers || numbers->size() != 1) throw std::runtime_error("Type a number.");
      seek(numbers->front());
    };
    ask(app(),
        Prompt{"Go to", std::format("Which step, from 0 to {}?", last()), TextField("", 8), go});
  }

  void ask_to_export() {
    playing_ = false;
    ask_where_to_write(app(),
                       {"Export the replay", "The file plays on any machine that has Parlor.",
                        replays_folder() / dated_file_name(name_of(playback_.game()), ".replay"),
                        [this](const platform::Path& path) { export_.emplace(*source_, path); }});
  }

  void go_on_exporting() {
    const auto progress = export_->advance(app().now());
    export_ready_ = progress == Export::Status::ready;
    if (progress != Export::Status::done) return;
    tell(app(), "Replay exported", "Play it with:\nparlor --replay " + export_->path().string());
    export_.reset();
  }

  std::unique_ptr<ReplaySource> source_;
  Playback playback_;
  int wanted_ = 0;
  std::optional<int> shown_;
  Seats waiting_;
  std::optional<PlacedResult> result_;
  bool playing_ = true;
  std::size_t speed_ = 2;
  Time next_at_;
  std::optional<Export> export_;
  bool export_ready_ = false;
};

}  // namespace

void open_replay_file(App& app, const platform::Path& path) {
  app.open(std::make_unique<ReplayScreen>(app, ReplaySource::from_file(path)));
}

void open_replay(App& app, VisitPtr visit, const reply::Replay& summary) {
  app.open(
      std::make_unique<ReplayScreen>(app, ReplaySource::from_server(std::move(visit), summary)));
}

}  // namespace parlor::tui
