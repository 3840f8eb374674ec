#include "client/bot/arena/bout.hpp"

#include <algorithm>
#include <ctime>

#include "client/script/interrupt.hpp"
#include "engine/engine.hpp"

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

reply::Frame frame_of(const Engine& engine) {
  reply::Frame frame;
  frame.match = "ARENA";
  frame.busy_ms = static_cast<int>(engine.animation().count());
  engine.describe(frame, true);
  return frame;
}

template <Game G>
BoutRecord play_on_engine(const Bout& bout, const Setup<G>& setup) {
  Random dice(setup.table.seed.value());
  const AnyView start = G::set_up(setup.rules, 2, dice);
  Engine engine(start, dice);
  const std::array strategies{std::get<bot::StrategyPtr<G>>(bout.strategy(0)),
                              std::get<bot::StrategyPtr<G>>(bout.strategy(1))};
  BoutRecord record;
  record.times.resize(2);
  record.output.resize(2);
  if (bout.keep_frames) record.frames.push_back(frame_of(engine));

  reply::State state;
  while (!engine.result()) {
    script::throw_if_interrupted();
    engine.describe(state, false);
    const Seat seat =
        state.waiting.size() == 2 && bout.seats[0]->cheats() ? 1 : state.waiting.first();

    const double started = thread_cpu_ms();
    const auto command = strategies[seat]->decide(std::get<Scene<G>>(state.scene).view, seat);
    record.times[seat].add(thread_cpu_ms() - started);

    const Step step{static_cast<Step::Kind>(command.verb), seat, command.move};
    engine.check(step);
    if (bout.seats[1 - seat]->cheats()) strategies[1 - seat]->overhear(command.move);
    if (engine.apply(step) && bout.keep_frames) record.frames.push_back(frame_of(engine));
  }
  record.close(frame_of(engine));
  return record;
}

}  // namespace

void BoutRecord::close(const reply::State& last) {
  result = last.result.value();
  turns = std::visit([](const auto& scene) { return scene.view.turn; }, last.scene);
  const auto* tanks = std::get_if<Scene<TankWar>>(&last.scene);
  ending = tanks != nullptr && result.reason == "destroyed" ? how_destroyed(*tanks) : result.reason;
}

BoutRecord play_in_process(const Bout& bout) {
  return std::visit([&](const auto& setup) { return play_on_engine(bout, setup); }, bout.setup);
}

}  // namespace parlor::arena
