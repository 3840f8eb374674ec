#include "client/bot/arena/round_robin.hpp"

#include <ctime>
#include <format>
#include <mutex>
#include <thread>

#include "client/script/interrupt.hpp"
#include "client/script/scratch_server.hpp"
#include "protocol/codec.hpp"

namespace parlor::arena {
namespace {

std::vector<tankwar::Pose> mirrored_starts(Random& random) {
  using tankwar::Direction;
  const int last = tankwar::starting_map.max;
  const int x = random.between(0, last);
  const int y = random.between(0, last);
  const int dir = random.between(0, 3);
  return {{x, y, static_cast<Direction>(dir)},
          {last - x, last - y, static_cast<Direction>((dir + 2) % 4)}};
}

// Games 0 and 1 share a start and a stream of dice with the seats swapped, then 2 and 3, and so on.
Bout make_bout(const ArenaPlan& plan, const HeadToHead& tally, int game) {
  Random random(Random::key_from_seed(plan.seed), game / 2);
  Bout bout{.setup = plan.setup, .keep_frames = tally.pair[0] == 0 && !plan.losses_dir.empty()};
  // 53 bits survive any JSON parser.
  std::visit([&](auto& setup) { setup.table.seed = random.bits() >> 11U; }, bout.setup);
  if (auto* tanks = std::get_if<Setup<TankWar>>(&bout.setup); tanks && plan.random_starts) {
    tanks->rules.tanks = mirrored_starts(random);
  }
  bout.key = Random::key_from_seed(random.bits() + game % 2);
  bout.seats.resize(2);
  for (const int side : {0, 1}) bout.seats[(game + side) % 2] = &plan.entrants[tally.pair[side]];
  return bout;
}

void write_replay(const platform::Path& path, const Bout& bout, const BoutRecord& record) {
  reply::Replay header;
  header.match = record.frames.front().match;
  header.game = bout.game();
  header.players = {bout.seats[0]->name, bout.seats[1]->name};
  header.result = record.result;
  header.finished_at = std::time(nullptr);
  header.frames = static_cast<int>(record.frames.size());
  std::string text = encode(ServerMessage(header));
  for (const auto& frame : record.frames) text += encode(ServerMessage(frame));
  platform::write_file(path, text);
}

class RoundRobin {
 public:
  RoundRobin(const ArenaPlan& plan, const std::function<void(std::int64_t, std::int64_t)>& progress)
      : plan_(plan), progress_(progress) {
    const std::size_t count = plan.entrants.size();
    results_.times.resize(count);
    for (std::size_t first = 0; first < (plan.gauntlet ? 1 : count); ++first) {
      for (std::size_t second = first + 1; second < count; ++second) {
        results_.tallies.push_back({.pair = {first, second}});
      }
    }
    all_ = std::ssize(results_.tallies) * plan.games;
  }

  ArenaResults run() {
    std::vector<std::thread> workers(std::min<std::int64_t>(plan_.jobs, all_));
    for (auto& worker : workers) worker = std::thread([this] { work(); });
    for (auto& worker : workers) worker.join();
    if (failure_) std::rethrow_exception(failure_);
    return std::move(results_);
  }

 private:
  void work() {
    // One for each thread, so that a program that always gives the same name never meets itself.
    std::optional<script::ScratchServer> server;
    try {
      while (const auto number = take_next()) play(*number, server);
    } catch (const script::Interrupted&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  std::optional<std::int64_t> take_next() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || started_ == all_) return std::nullopt;
    return started_++;
  }

  // The pairs take turns, so that an interrupted run has something to say about each.
  void play(std::int64_t number, std::optional<script::ScratchServer>& server) {
    HeadToHead& tally = results_.tallies[number % std::ssize(results_.tallies)];
    const int game = static_cast<int>(number / std::ssize(results_.tallies));
    const Bout bout = make_bout(plan_, tally, game);
    const bool outside = bout.seats[0]->program() != nullptr || bout.seats[1]->program() != nullptr;
    if (outside && !server) server.emplace();
    const BoutRecord record =
        outside ? play_on_server(bout, server->address()) : play_in_process(bout);

    const Seat first = game % 2;
    const bool won = record.result.winners.contains(first);
    const bool lost = record.result.winners.contains(1 - first);
    if (lost && bout.keep_frames) {
      const auto name = std::format("{}-seed{}-pair{}-game{}.replay", name_of(bout.game()),
                                    plan_.seed, tally.pair[1], game + 1);
      write_replay(plan_.losses_dir / name, bout, record);
    }

    const std::scoped_lock lock(mutex_);
    ++(won ? tally.won : lost ? tally.lost : tally.drawn);
    tally.turns += record.turns;
    ++tally.endings[record.ending];
    results_.times[tally.pair[0]].add(record.times[first]);
    results_.times[tally.pair[1]].add(record.times[1 - first]);
    progress_(++done_, all_);
  }

  const ArenaPlan& plan_;
  const std::function<void(std::int64_t, std::int64_t)>& progress_;
  std::int64_t all_ = 0;

  std::mutex mutex_;
  ArenaResults results_;
  std::int64_t started_ = 0;
  std::int64_t done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

ArenaResults run_round_robin(const ArenaPlan& plan,
                             const std::function<void(std::int64_t, std::int64_t)>& progress) {
  return RoundRobin(plan, progress).run();
}

}  // namespace parlor::arena
