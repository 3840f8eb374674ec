// Plays one bout on an Engine, and decides when a program has forfeited.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <format>
#include <ranges>

#include "client/bot/arena/contestant.hpp"
#include "client/script/interrupt.hpp"
#include "engine/places.hpp"
#include "protocol/captions.hpp"

namespace parlor::arena {
namespace {

constexpr std::chrono::seconds least_time_to_join{10};
// As at a table, where a program may leave a forced pass to the server.
constexpr Millis time_to_pass{800};
// Another thread may be the one that a Ctrl-C wakes.
constexpr Millis longest_poll{100};

Instant instant_now() { return std::chrono::steady_clock::now(); }

// Unlike the wall clock, it does not count time for which other programs had the core.
double thread_cpu_ms() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

Engine opening_engine(const Bout& bout) {
  Random dice(table_options(bout.setup).seed.value());
  const AnyView start = std::visit(
      [&]<Game G>(const Setup<G>& setup) -> AnyView {
        return G::set_up(setup.rules, static_cast<int>(bout.seats.size()), dice);
      },
      bout.setup);
  return {start, dice};
}

reply::Frame frame_of(const Engine& engine) {
  reply::Frame frame;
  frame.match = "ARENA";
  frame.busy_ms = static_cast<int>(engine.animation().count());
  engine.describe(frame, true);
  return frame;
}

class Referee {
 public:
  explicit Referee(const Bout& bout)
      : bout_(bout),
        engine_(opening_engine(bout)),
        turn_seconds_(table_options(bout.setup).turn_seconds),
        failed_at_(bout.seats.size()) {
    record_.times.resize(bout.seats.size());
    record_.output.resize(bout.seats.size());
  }

  BoutRecord play() {
    seat_everybody();
    if (failed_.empty() || has_rivals()) begin_play();
    while (!engine_.result()) {
      script::throw_if_interrupted();
      if (!remove_the_failed() && !move_built_in()) attend_programs();
    }
    dismiss_programs();
    write_record();
    return std::move(record_);
  }

  std::optional<Failure> try_seating() {
    seat_everybody();
    dismiss_programs();
    if (record_.failures.empty()) return std::nullopt;
    return record_.failures.front();
  }

 private:
  reply::Table table() const {
    reply::Table table;
    for (std::size_t seat = 0; seat < bout_.seats.size(); ++seat) {
      table.seats.push_back({Presence::here, std::format("Seat {}", seat), true});
    }
    table.ranked = false;
    table.turn_seconds = turn_seconds_;
    table.pace = 0;
    table.rules = rules_caption(bout_.setup);
    table.start = engine_.view();
    return table;
  }

  bool has_rivals() const { return std::ssize(bout_.seats) - failed_.size() > 1; }
  Millis turn_time() const { return Millis(std::llround(turn_seconds_ * 1000)); }

  void seat_everybody() {
    for (Seat seat = 0; seat < std::ssize(bout_.seats); ++seat) {
      if (const Program* program = bout_.seats[seat]->program()) {
        contestants_[seat] = std::make_unique<Contestant>(*program, seat, table(), engine_,
                                                          [this](const Step& step) { take(step); });
        programs_.add(seat);
      } else {
        strategies_[seat] = bout_.strategy(seat);
      }
    }
    deadline_ = instant_now() + least_time_to_join + turn_time();
    while (!awaited().without(failed_).empty()) {
      script::throw_if_interrupted();
      attend_programs();
    }
  }

  Seats awaited() const {
    if (playing_) return engine_.waiting();
    Seats seats;
    for (const Seat seat : programs_) {
      if (!contestants_[seat]->seated()) seats.add(seat);
    }
    return seats;
  }

  void begin_play() {
    playing_ = true;
    for (const Seat seat : programs_) contestants_[seat]->begin_play();
    show_state(true);
  }

  void take(const Step& step) {
    const int turn = engine_.turn();
    steps_.push_back(step);
    if (engine_.apply(step)) {
      show_state(engine_.turn() != turn);
      if (!engine_.result() && engine_.seq() >= max_match_seq) take({Step::Kind::too_long});
    } else if (bout_.seats.size() > 2 && playing_) {
      for (const Seat seat : programs_) contestants_[seat]->show_who_is_awaited();
    }
  }

  void show_state(bool new_turn) {
    engine_.describe(state_, true);
    if (programs_.empty() || !playing_) return;
    const Instant now = instant_now();
    if (new_turn) deadline_ = turn_seconds_ > 0 ? now + turn_time() : Instant::max();
    pass_at_ = engine_.forced_pass() ? std::min(now + time_to_pass, deadline_) : Instant::max();
    state_.deadline_ms.reset();
    if (turn_seconds_ > 0 && !state_.result) {
      state_.deadline_ms =
          static_cast<int>(std::max(std::chrono::ceil<Millis>(deadline_ - now), Millis(0)).count());
    }
    for (const Seat seat : programs_) contestants_[seat]->show(state_);
  }

  bool move_built_in() {
    const Seats ready = engine_.waiting().without(programs_);
    if (ready.empty()) return false;
    // One that cheats goes last, so as to have been told the other's move.
    Seat seat = ready.first();
    if (ready.size() > 1 && bout_.seats[seat]->cheats()) {
      seat = ready.without(Seats::only(seat)).first();
    }
    take(std::visit([&](const auto& scene) { return decide(scene, seat); }, state_.scene));
    return true;
  }

  template <Game G>
  Step decide(const Scene<G>& scene, Seat seat) {
    const auto strategy = [&](Seat of) -> auto& {
      return *std::get<bot::StrategyPtr<G>>(strategies_[of]);
    };
    const double started = thread_cpu_ms();
    const auto command = strategy(seat).decide(scene.view, seat);
    record_.times[seat].add(thread_cpu_ms() - started);

    const Step step{static_cast<Step::Kind>(command.verb), seat, command.move};
    engine_.check(step);
    if (bout_.seats.size() == 2 && bout_.seats[1 - seat]->cheats()) {
      strategy(1 - seat).overhear(command.move);
    }
    return step;
  }

  void attend_programs() {
    std::array<pollfd, max_seats * Contestant::descriptors> watched{};
    const auto part = [&](Seat seat) {
      return Contestant::Watched(&watched[seat * Contestant::descriptors], Contestant::descriptors);
    };
    watched.fill({-1, 0, 0});
    const Seats active = programs_.without(dismissed_);
    const Instant before = instant_now();
    Instant until = std::min({deadline_, pass_at_, before + longest_poll});
    for (const Seat seat : active) {
      contestants_[seat]->watch(part(seat));
      until = std::min(until, contestants_[seat]->patient_until());
    }
    const auto wait = std::max(std::chrono::ceil<Millis>(until - before), Millis(0));
    ::poll(watched.data(), bout_.seats.size() * Contestant::descriptors,
           static_cast<int>(wait.count()));
    for (const Seat seat : active) contestants_[seat]->attend(part(seat));
    if (engine_.result()) return;

    // By the time before the poll, so that nobody is late for an answer that we had yet to read.
    if (before >= pass_at_) return take(engine_.forced_pass().value());
    for (const Seat seat : active) judge(seat, before);
  }

  Fault lateness() const {
    if (playing_) {
      return {"too_slow", std::format("It made no move in {} s. Look for an endless loop, or a "
                                      "move sent without a newline or a flush.",
                                      turn_seconds_)};
    }
    return {"never_joined", std::format("It had not joined its table after {} s.",
                                        least_time_to_join.count() + turn_seconds_)};
  }

  void judge(Seat seat, Instant now) {
    const bool late = now >= deadline_ && awaited().contains(seat);
    auto fault = contestants_[seat]->fault(now, late ? std::optional(lateness()) : std::nullopt);
    if (!fault) return;
    contestants_[seat]->dismiss();
    dismissed_.add(seat);
    if (engine_.out().contains(seat)) return;  // It has lost already, and may go as it likes.
    const int turn = playing_ ? engine_.turn() + 1 : 0;
    failed_.add(seat);
    failed_at_[seat] = turn + 1;
    record_.failures.push_back({seat, std::move(fault->kind), turn, std::move(fault->cause)});
  }

  // Where all move at once it waits for the others, so that two who fail on one turn are equal.
  bool remove_the_failed() {
    const Seats leaving = failed_.without(removed_);
    if (leaving.empty()) return false;
    const Seats others = engine_.waiting().without(leaving);
    if (playing_ && !others.empty() && others != engine_.waiting()) return false;
    for (const Seat seat : leaving) {
      if (!engine_.result()) take({Step::Kind::quit, seat});
    }
    removed_ = failed_;
    if (!playing_ && !engine_.result()) begin_play();
    return true;
  }

  void dismiss_programs() {
    for (const Seat seat : programs_) contestants_[seat]->dismiss();
    for (const Seat seat : programs_) {
      const ProgramOutput& output = contestants_[seat]->finish();
      record_.output[seat] = output.text();
      const auto failure = std::ranges::find(record_.failures, seat, &Failure::seat);
      if (failure == record_.failures.end()) continue;
      if (const std::string lines = output.last_lines(); !lines.empty()) {
        failure->cause += std::format("\nThe end of its output:{}", lines);
      }
    }
  }

  // The games have their own ways with a missing player. In the arena it always loses.
  PlacedResult with_the_failed_last(const PlacedResult& played) const {
    std::vector<Finish> finishes;
    for (const auto [seat, failed_at] : std::views::enumerate(failed_at_)) {
      finishes.push_back({-played.places[seat], failed_at});
    }
    Result result{played.winners.without(failed_), played.reason};
    if (!has_rivals() || result.winners != played.winners) result.reason = "forfeit";
    PlacedResult placed = place(result, finishes, std::nullopt);
    Seats best;
    for (const auto [seat, rank] : std::views::enumerate(placed.places)) {
      if (rank == 1) best.add(static_cast<Seat>(seat));
    }
    if (placed.reason == "forfeit" && best.size() == 1) placed.winners = best.without(failed_);
    return placed;
  }

  void write_record() {
    reply::Frame last = frame_of(engine_);
    if (!failed_.empty()) last.result = with_the_failed_last(last.result.value());
    record_.close(last);
    if (!failed_.empty() && record_.result.reason == "forfeit") {
      record_.ending = record_.failures.back().kind;
    }
    if (failed_.empty() && !bout_.keep_frames) return;
    // Few games need their frames, so the rest do not pay for them.
    Engine again = opening_engine(bout_);
    record_.frames.push_back(frame_of(again));
    for (const Step& step : steps_) {
      if (again.apply(step)) record_.frames.push_back(frame_of(again));
    }
    record_.frames.back() = std::move(last);
  }

  const Bout& bout_;
  Engine engine_;
  double turn_seconds_;
  reply::State state_;
  std::vector<Step> steps_;
  bool playing_ = false;
  Instant deadline_ = Instant::max();
  Instant pass_at_ = Instant::max();

  std::array<bot::AnyStrategy, max_seats> strategies_;
  std::array<std::unique_ptr<Contestant>, max_seats> contestants_;
  Seats programs_;
  Seats dismissed_;
  Seats failed_;
  Seats removed_;               // Those of the failed that the engine has been told of.
  std::vector<int> failed_at_;  // By seat: 0, or more the later it failed.
  BoutRecord record_;
};

}  // namespace

BoutRecord play_bout(const Bout& bout) { return Referee(bout).play(); }

std::optional<Failure> try_out(const Entrant& entrant, const AnySetup& setup) {
  if (entrant.program() == nullptr) return std::nullopt;
  const Entrant stand_in{"stand-in", Level::easy};
  Bout bout{.setup = setup};
  std::visit(
      [&]<Game G>(Setup<G>& chosen) {
        chosen.table.seed = chosen.table.seed.value_or(0);
        bout.seats.assign(chosen.table.players.value_or(G::players.min), &stand_in);
      },
      bout.setup);
  bout.seats.front() = &entrant;
  return Referee(bout).try_seating();
}

}  // namespace parlor::arena
