#include "client/bot/arena/bout.hpp"

#include <algorithm>
#include <ctime>

#include "client/script/interrupt.hpp"

namespace parlor::arena {
namespace {

// Unlike the wall clock, it does not count time for which other programs had the core.
double thread_cpu_ms() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

std::string how_destroyed(const Scene<TankWar>& scene) {
  const bool shot = std::ranges::any_of(scene.events, [&](const tankwar::Event& event) {
    const auto* hit = std::get_if<tankwar::Hit>(&event);
    return hit != nullptr && scene.view.tanks[hit->seat].life <= 0;
  });
  return shot ? "gunfire" : "outside";
}

template <Game G>
reply::Frame frame_of(const typename G::State& state, std::vector<typename G::Event> events,
                      std::size_t seq) {
  reply::Frame frame;
  frame.match = "ARENA";
  frame.seq = static_cast<int>(seq);
  frame.waiting = G::waiting(state);
  frame.busy_ms = static_cast<int>(animation<G>(events).count());
  frame.scene = Scene<G>{state.view, std::move(events)};
  frame.result = state.result ? std::optional(PlacedResult{*state.result}) : std::nullopt;
  return frame;
}

template <Game G>
Record play_by_the_rules(const Bout& bout, const Setup<G>& setup) {
  Random dice(setup.table.seed.value());
  typename G::State state{G::set_up(setup.rules, 2, dice)};
  const std::array strategies{std::get<bot::StrategyPtr<G>>(bout.strategy(0)),
                              std::get<bot::StrategyPtr<G>>(bout.strategy(1))};
  Record record;
  if (bout.keep_frames) record.frames.push_back(frame_of<G>(state, {}, 0));

  std::vector<typename G::Event> events;
  while (!state.result) {
    script::throw_if_interrupted();
    const Seats waiting = G::waiting(state);
    const Seat seat = waiting.size() == 2 && bout.seats[0]->cheats() ? 1 : waiting.first();

    const double started = thread_cpu_ms();
    const auto command = strategies[seat]->decide(state.view, seat);
    record.times[seat].add(thread_cpu_ms() - started);

    if (auto refused = refusal<G>(state, seat, command)) throw std::move(*refused);
    if (bout.seats[1 - seat]->cheats()) strategies[1 - seat]->overhear(command.move);
    events.clear();
    G::play(state, seat, command, dice, events);
    if (bout.keep_frames && !events.empty()) {
      record.frames.push_back(frame_of<G>(state, events, record.frames.size()));
    }
  }
  record.close(frame_of<G>(state, events, 0));
  return record;
}

}  // namespace

void Record::close(const reply::State& last) {
  result = last.result.value();
  turns = std::visit([](const auto& scene) { return scene.view.turn; }, last.scene);
  const auto* tanks = std::get_if<Scene<TankWar>>(&last.scene);
  ending = tanks != nullptr && result.reason == "destroyed" ? how_destroyed(*tanks) : result.reason;
}

Record play_in_process(const Bout& bout) {
  return std::visit([&](const auto& setup) { return play_by_the_rules(bout, setup); }, bout.setup);
}

}  // namespace parlor::arena
