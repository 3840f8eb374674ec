// The `state` message: the whole of a match as players may see it.
#pragma once

#include "protocol/games/all.hpp"
#include "protocol/limits.hpp"

namespace parlor {

inline constexpr json::Bounds a_match_code = json::sized({0, 16});
inline constexpr json::Bounds a_wait_ms = json::within({0, 4'000'000});

template <class G>
struct Scene {
  typename G::View view{};
  std::vector<typename G::Event> events{};
};

}  // namespace parlor

namespace parlor::reply {

struct State {
  static constexpr std::string_view type = "state";
  std::string match;
  int seq = 0;  // 0 at the start.
  Seats waiting;
  int busy_ms = 0;
  std::optional<int> deadline_ms;
  PerGame<Scene> scene;
  std::optional<PlacedResult> result;

  AnyGame game() const { return all_games[scene.index()]; }

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("seq", m.seq, json::a_count);
    f("waiting", m.waiting);
    f("busy_ms", m.busy_ms, a_wait_ms);
    f("deadline_ms", m.deadline_ms, a_wait_ms);
    f.per_game(m.scene, [](auto& g, auto& scene) {
      g("view", scene.view);
      g("events", scene.events);
    });
    f("result", m.result);
  }
};

// At a table of three or more who move at once: some have chosen since the state `seq`.
struct Waiting {
  static constexpr std::string_view type = "waiting";
  std::string match;
  int seq = 0;
  Seats waiting;

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("seq", m.seq, json::a_count);
    f("waiting", m.waiting);
  }
};

// A state of a finished match, in a replay.
struct Frame : State {
  static constexpr std::string_view type = "frame";
};

}  // namespace parlor::reply
