// What the client asks of a game. Each game's folder gives one GameKit, and games/kits.cpp lists
// them.
#pragma once

#include <memory>

#include "client/tui/draw/pixels.hpp"
#include "client/tui/games/play_status.hpp"
#include "client/tui/widgets/form.hpp"

namespace parlor::tui {

// A line for the log.
struct LogLine {
  std::string text;
  Style style{};
  double progress = 0;  // How far into the animation it comes true.
};

struct SeatCommand {
  Seat seat = 0;
  ClientMessage message;
};

// One match on screen.
class GameView {
 public:
  virtual ~GameView() = default;

  // The state must be of this view's game. Returns what happened.
  virtual std::vector<LogLine> show(const reply::State& state, const PlayStatus& status) = 0;

  // Each returns the room that it leaves: beside the board, and under the panel.
  virtual Rect draw_board(Canvas& canvas, Rect room, const PlayStatus& status) const = 0;
  virtual Rect draw_panel(Canvas& canvas, Rect room, const PlayStatus& status) const = 0;

  // Whether the key is one that this game is played with.
  virtual bool plays_with(Key pressed) const = 0;
  // None of the keys of play while it is not our turn.
  virtual Hints hints(const PlayStatus& status) const = 0;
  // A command answers the latest state, even while that is still being animated.
  virtual std::optional<SeatCommand> press(Key pressed, const PlayStatus& status) = 0;
  virtual void paste(std::string_view /*text*/) {}
  virtual Seats knocked_out() const { return {}; }
  virtual Ending verdict(const PlacedResult& result, const PlayStatus& status) const = 0;
};

struct GameKit {
  std::string_view rules_part;   // What the rules say of our keys and glyphs.
  bool waits_for_start = false;  // The players get to study the board first.
  bool slow_demo = false;        // At the normal pace, bots would be too quick to follow.
  int demo_players = 2;

  void (*draw_poster)(Pixels& picture) = nullptr;
  std::vector<Field> (*option_fields)() = nullptr;
  // Hides the options that other answers leave no use for.
  void (*fit_options)(std::span<Field> fields, int players) = [](std::span<Field>, int) {};
  // Throws a FieldError.
  AnySetup (*read_options)(std::span<const Field> fields) = nullptr;
  std::unique_ptr<GameView> (*make_view)() = nullptr;
};

inline constexpr Size poster_cells{38, 9};

const GameKit& kit_of(const AnyGame& game);
inline std::string rules_text(const AnyGame& game) {
  return about_game(game).rules_with(kit_of(game).rules_part);
}

// The part of a view that is the same for every game: the latest scene, and its timing.
template <Game G>
class ViewOfGame : public GameView {
 public:
  std::vector<LogLine> show(const reply::State& state, const PlayStatus& status) override {
    const auto& scene = std::get<Scene<G>>(state.scene);
    before_ = std::exchange(view_, scene.view);
    seq_ = state.seq;
    timed_events_.clear();

    std::vector<LogLine> lines;
    const auto total = static_cast<double>(std::max(animation<G>(scene.events), Millis(1)).count());
    Millis elapsed{0};
    for (const auto& event : scene.events) {
      const double start = static_cast<double>(elapsed.count()) / total;
      elapsed += G::duration(event);
      timed_events_.push_back({event, start, static_cast<double>(elapsed.count()) / total});
      Caption told = log_entry(event, status);
      if (!told.text.empty()) lines.push_back({std::move(told.text), style_of(told.tone), start});
    }
    return lines;
  }

  Ending verdict(const PlacedResult& result, const PlayStatus& status) const final {
    return full_ending(result, view_, status.seat_names());
  }

 protected:
  // An event, and the part of the animation that it takes.
  struct TimedEvent {
    typename G::Event event;
    double start = 0;
    double end = 0;

    bool playing(const PlayStatus& status) const {
      return start <= status.progress && status.progress < end;
    }
    // From 0 before it to 1 after it.
    double part(const PlayStatus& status) const {
      return status.progress >= end     ? 1
             : status.progress <= start ? 0
                                        : (status.progress - start) / (end - start);
    }
  };

  // Empty for an event that the log leaves out.
  virtual Caption log_entry(const typename G::Event& event, const PlayStatus& status) const {
    return caption(event, view_, status.seat_names());
  }

  const typename G::View& view() const { return view_; }
  // The view that was shown before it, which may be an empty one.
  const typename G::View& before() const { return before_; }
  const std::vector<TimedEvent>& timed_events() const { return timed_events_; }

  // In a game of turns, the turn has passed already in the state whose move is being shown.
  Seat mover(const PlayStatus& status) const {
    if (!status.busy() || timed_events_.empty()) return view_.current;
    return std::visit([](const auto& event) { return event.seat; }, timed_events_.front().event);
  }

  // Whether the move being shown is that of somebody else at this keyboard, who may still be at
  // the keys.
  bool changing_hands(const PlayStatus& status) const {
    return mover(status) != view_.current && status.ours.contains(mover(status));
  }

  std::optional<Refusal> objection(Seat seat, const Command<typename G::Move>& command) const {
    return refusal<G>(typename G::State{view_}, seat, command);
  }
  SeatCommand seat_command(Seat seat, const Command<typename G::Move>& command) const {
    return {seat, command_message(command, seq_)};
  }

 private:
  typename G::View view_{};
  typename G::View before_{};
  std::vector<TimedEvent> timed_events_;
  int seq_ = 0;
};

}  // namespace parlor::tui
