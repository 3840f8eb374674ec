// A table's match, from its start to its result.
#include <format>

#include "protocol/wording/wording.hpp"
#include "server/log.hpp"
#include "server/store/store.hpp"
#include "server/tables/table.hpp"

namespace parlor::server {

void Table::start_if_full() {
  if (record_.starts_itself && phase() == Phase::waiting && seating().free_seats() == 0) start();
}

void Table::set_held(bool held) {
  if (std::exchange(held_, held) != held) review();
}

void Table::start(bool as_saved) {
  record_.fair_start = record_.fair_start && as_saved;
  record_.phase = Phase::playing;
  begin_match({});
  store_and_announce();
  audience_.show(match_->current_state(), false, [this] { return narration(false); });
  review();
  log::info(std::format("{}: {} begins for {}", record_.code, title_of(record_.game()),
                        seating().names(seating().where([](const Member&) { return true; }))));
}

void Table::begin_match(std::string_view steps) {
  const TableOptions& options = table_options(record_.setup);
  match_.emplace(Match::Terms{id_, record_.code, from_seconds(options.turn_seconds), options.pace},
                 record_.opening, steps, services().store.journal(), services().scheduler,
                 [this](std::string_view state, TimePoint time) {
                   context_.turns.count(time);
                   audience_.show(state, match_->over(), [this] { return narration(true); });
                   if (match_->over()) return finish();
                   if (is_crowd()) note_who_is_out();
                 });
  note_who_is_out();
}

void Table::note_who_is_out() {
  waiting_alarm_.cancel();
  for (const Seat seat : match_->engine().out()) {
    if (!std::exchange(member_at(seat).is_out, true)) review_alarm_.set(now());
  }
}

void Table::play(const Step& step, std::optional<int> seq, const json::Node& message) {
  const int before = match_->engine().seq();
  match_->command(step, seq, message);
  // Bots choose within moments of each other, and one message tells of them all.
  constexpr Millis gather_moves{100};
  if (is_crowd() && match_->engine().seq() == before && !waiting_alarm_.is_set()) {
    waiting_alarm_.set_in(gather_moves);
  }
}

void Table::tell_who_is_awaited() {
  if (closed_ || phase() != Phase::playing) return;
  audience_.tell(reply::Waiting{record_.code, match_->engine().seq(), match_->engine().waiting()});
}

void Table::finish() {
  const PlacedResult& result = *match_->engine().result();
  record_.phase = Phase::finished;
  held_ = false;
  context_.on_result({{record_.setup, seating().infos(), result, record_.is_ranked(),
                       record_.is_private, services().unix_time()},
                      id_,
                      record_.code,
                      record_.opening,
                      match_->engine().seq() + 1,
                      match_->stop(),
                      record_.tournament,
                      match_->engine().view()});
  record_.seating.for_each_member([&](Member& member) {
    member.away_since = now();
    bots_.dismiss(member);
  });
  services().store.put_table(id_, record_.text());
  context_.on_change(*this);
  review_alarm_.set(now());  // Not at once: our caller may still need the table.
  log::info(std::format("{}: {} wins ({})", record_.code,
                        result.winners.empty() ? "nobody" : seating().names(result.winners),
                        result.reason));
}

void Table::pause(std::optional<Seat> by) {
  record_.paused_by = by;
  paused_at_ = now();
  services().store.put_table(id_, record_.text());
  review();
}

// Of the latest state, or of the start while the table waits.
std::string Table::narration(bool with_events) const {
  reply::State state;
  if (match_) {
    match_->engine().describe(state, with_events);
  } else {
    Engine(record_.opening).describe(state, false);
    state.waiting = {};
  }
  return encode(narration_of(state, names_of(seating().infos())));
}

}  // namespace parlor::server
