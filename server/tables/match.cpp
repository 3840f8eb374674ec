#include "server/tables/match.hpp"

#include "protocol/codec.hpp"

namespace parlor::server {
namespace {

// Only thousands of bullets, between tanks far off the map, make a state this long.
constexpr std::size_t max_state_line = max_server_line / 4;
// Long enough to see the dice, and for a program that passes by itself to do so first.
constexpr Millis before_passing{800};

}  // namespace

Match::Match(Terms terms, const Opening& opening, std::string_view steps, Journal& journal,
             Scheduler& scheduler, Publish publish)
    : terms_(std::move(terms)),
      journal_(journal),
      scheduler_(scheduler),
      publish_(std::move(publish)),
      engine_(opening),
      clock_(terms_.turn, scheduler.now()),
      alarm_(scheduler, [this] { on_alarm(); }) {
  const std::size_t size = steps.size();
  while (!steps.empty()) engine_.apply_stored(steps);
  if (over()) return;
  tail_ = &journal_.open(terms_.id, size);
  set_alarm(scheduler.now());
}

void Match::command(Step step, std::optional<int> seq, const json::Node& message) {
  if (seq && *seq != engine_.seq()) {
    throw Refusal(code::stale, "The match has moved on. Answer its latest state, seq " +
                                   std::to_string(engine_.seq()) + ".");
  }
  const TimePoint now = scheduler_.now();
  if (step.kind != Step::Kind::quit && !over() && now < clock_.busy_until()) {
    throw Refusal(code::busy, "The last move is still playing. Wait for busy_ms, then send again.");
  }
  if (step.kind == Step::Kind::move) step.move = engine_.read_move(message);
  engine_.check(step);
  take(step, now);
}

void Match::take(const Step& step, TimePoint now) {
  std::string bytes;
  step.append_to(bytes);
  journal_.append(*tail_, bytes);

  const int turn = engine_.turn();
  if (!engine_.apply(step)) {
    if (!attendance_.hurried.empty()) set_alarm(now);
    return;
  }
  const auto animation = std::chrono::duration_cast<Duration>(engine_.animation() * terms_.pace);
  clock_.after_step(now, animation, engine_.turn() != turn);
  pass_at_.reset();
  set_alarm(now);

  const std::string_view line = state_line(now, true);
  const bool too_long = !over() && (engine_.seq() >= max_match_seq || line.size() > max_state_line);
  publish_(line, now);
  if (too_long) take({Step::Kind::too_long});
}

std::size_t Match::stop() {
  alarm_.cancel();
  return journal_.close(*std::exchange(tail_, nullptr));
}

void Match::set_alarm(TimePoint now) {
  const unsigned hurried = attendance_.hurried.bits();
  clock_.set_short(now, hurried != 0 && (engine_.waiting().bits() & ~hurried) == 0);
  if (attendance_.held) {
    pass_at_.reset();
  } else if (!pass_at_ && engine_.forced_pass()) {
    pass_at_ = std::max(now, clock_.busy_until()) +
               std::chrono::duration_cast<Duration>(before_passing * std::max(terms_.pace, 1.0));
  }
  const auto deadline = clock_.deadline();
  alarm_.set_or_cancel(pass_at_ ? std::min(*pass_at_, deadline.value_or(*pass_at_)) : deadline);
}

void Match::on_alarm() { take(engine_.forced_pass().value_or(Step{Step::Kind::timeout})); }

bool Match::set_attendance(const Attendance& attendance) {
  const TimePoint now = scheduler_.now();
  const auto told = [&] {
    return std::tuple(clock_.paused(), clock_.deadline_ms(now), attendance_.paused_by);
  };
  const auto before = told();
  clock_.set_paused(now, attendance.held || attendance.paused_by);
  if (attendance_.held && !attendance.held) clock_.allow_a_moment();
  attendance_ = attendance;
  set_alarm(now);
  return told() != before;
}

reply::Clock Match::clock() const {
  return {clock_.paused(), clock_.deadline_ms(scheduler_.now()), attendance_.paused_by};
}

std::string_view Match::state_line(TimePoint now, bool with_events) const {
  // All matches share these, so that a turn allocates nothing and a match holds no buffer.
  thread_local reply::State state;
  thread_local std::string line;

  engine_.describe(state, with_events);
  state.match = terms_.code;
  state.busy_ms = clock_.busy_ms(now);
  state.deadline_ms = over() ? std::nullopt : clock_.deadline_ms(now);
  line.clear();
  append_state(line, state);
  return line;
}

}  // namespace parlor::server
