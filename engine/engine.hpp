// Any game's rules, run from an opening through a list of steps. Play, recovery, replays
// and the arena all go through here, which is why they agree.
#pragma once

#include "protocol/client_messages.hpp"
#include "protocol/json/document.hpp"
#include "protocol/state.hpp"

namespace parlor {

// All that a match needs besides its steps.
struct Opening {
  AnyView view;
  Random::Key key{};  // Secret: it tells every roll.
  int rules_version = 1;

  static void fields(auto& f, auto& m) {
    f.per_game(m.view, [](auto& g, auto& view) { g("view", view); });
    f("key", m.key);
    f.optional("rules_version", m.rules_version);
  }
};

// One thing that happened in a match: an accepted command, a timeout or an early end.
struct Step {
  // Stored by number. The first four are the verbs.
  enum class Kind : std::uint8_t { move, roll, undo, quit, timeout, ended, expired, too_long };

  Kind kind = Kind::timeout;
  Seat seat = 0;
  PerGame<MoveOf> move{};
  Seats stopped_by{};  // For an early end: whoever ended it, or was away when it expired.

  static Step early_end(Kind kind, Seats by = {}) { return {.kind = kind, .stopped_by = by}; }
  bool is_command() const { return kind <= Kind::quit; }
  bool is_early_end() const { return kind >= Kind::ended; }
  void append_to(std::string& bytes) const;
};

template <class G>
struct Running {
  typename G::State state{};
  std::vector<typename G::Event> events{};  // Of the latest step.
};

class Engine {
 public:
  // Throws if it was played under newer rules.
  explicit Engine(const Opening& opening);
  Engine(const AnyView& start, const Random& dice);

  int seq() const { return seq_; }
  int turn() const;
  Seats waiting() const;
  // Those who have lost while the game goes on, and may leave at no cost.
  Seats out() const;
  const std::optional<PlacedResult>& result() const { return result_; }
  AnyView view() const;
  // The step of a player who has no choice but to pass.
  std::optional<Step> forced_pass() const;
  // Of the latest step, at pace 1.
  Millis animation() const;

  // Reads this game's own fields from a `move` message.
  PerGame<MoveOf> read_move(const json::Node& message) const;
  // Throws a Refusal if the rules forbid the step.
  void check(const Step& step) const;
  // Takes a step that passed check(). False if it stays secret and makes no new state.
  bool apply(const Step& step);
  // Checks and takes the first of the stored steps, likewise. Throws if they are damaged.
  bool apply_stored(std::string_view& steps);

  // Sets all but the match code and the times. A reused `state` needs no allocation.
  void describe(reply::State& state, bool with_events) const;

 private:
  template <Game G>
  void conclude(const typename G::State& state, const Step& last);

  PerGame<Running> game_;
  Random dice_;
  int seq_ = 0;
  std::array<std::uint8_t, max_seats> quit_order_{};
  std::optional<PlacedResult> result_;
};

}  // namespace parlor
