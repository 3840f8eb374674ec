// How a running tournament gets its games played.
#include <ranges>

#include "server/tournaments/tournament.hpp"

namespace parlor::server {
namespace {

// At pace 1: to see a result, and then to see whom one meets.
constexpr double seconds_after_a_game = 6;
constexpr double seconds_before_a_game = 4;
constexpr int games_at_a_time = 8;

}  // namespace

Duration Tournament::paced(double seconds) const {
  return from_seconds(seconds * record_.terms.options.table.pace);
}

Table* Tournament::table_at(const Fixture& fixture) const {
  Table* table = context_.tables.with_code(fixture.table);
  const bool is_in_play = table != nullptr && table->record().tournament == record_.code &&
                          table->phase() == Phase::playing;
  return is_in_play ? table : nullptr;
}

Table* Tournament::table_of(int entrant) const {
  const Fixture* fixture = record_.schedule ? record_.schedule->fixture_of(entrant) : nullptr;
  return fixture != nullptr && fixture->seats(entrant) ? table_at(*fixture) : nullptr;
}

bool Tournament::can_sit(const Entrant& entrant) const {
  if (entrant.has_left() || entrant.is_away()) return false;
  return entrant.is_server_bot() || !is_in_a_game(*entrant.session);
}

// When everybody is away at once, the fault is not theirs.
bool Tournament::is_held() const {
  const Services& services = context_.services;
  if (record_.paused || context_.tables.halted()) return true;
  if (services.settings.on_demand && !services.lan.is_open()) return true;
  return !by_token_.empty() && std::ranges::none_of(record_.entrants, [](const Entrant& entrant) {
    return entrant.session != nullptr;
  });
}

void Tournament::run() {
  const bool was_held = std::exchange(held_, is_held());
  if (was_held && !held_) {
    for (Entrant& entrant : record_.entrants) entrant.away_since = now();
    std::erase_if(due_, [&](const auto& due) {
      return record_.schedule->open().at(due.first).table.empty();
    });
  }
  int begun = 0;
  const auto& open = record_.schedule->open();
  for (const int number : open | std::views::keys | std::ranges::to<std::vector>()) {
    const Fixture& fixture = open.at(number);
    if (Table* table = table_at(fixture)) {
      table->set_held(record_.paused);
      if (!held_ && open.contains(number)) mind_absences(fixture);
    } else if (!held_ && begun == games_at_a_time) {
      wake_at(now() + between_slices);
    } else if (!held_) {
      begun += int{begin_when_ready(fixture)};
    }
  }
  // The podium does not wait for anybody to come back.
  if (!held_ || (record_.schedule->is_over() && !record_.paused)) plan();
}

void Tournament::plan() {
  using Part = Schedule::Part;
  std::vector<Part> parts;
  for (int number = 0; number < std::ssize(record_.entrants); ++number) {
    const Entrant& entrant = record_.entrants[number];
    if (entrant.is_out && can_sit(entrant)) set_out(number, false);
    // Nothing tells us when their other game ends.
    if (entrant.is_out && !entrant.is_away()) wake_at(now() + std::chrono::seconds(1));
    const bool rests = now() < entrant.rests_until;
    if (rests) wake_at(entrant.rests_until);
    parts.push_back(entrant.has_left() ? Part::left
                    : entrant.is_out   ? Part::out
                    : rests            ? Part::resting
                                       : Part::ready);
  }
  Schedule& schedule = *record_.schedule;
  const auto made = schedule.plan(parts);
  for (const Fixture& fixture : made) context_.store.put_fixture(record_, fixture, std::nullopt);
  if (!made.empty()) {
    announce_soon();
    wake_at(now());
  }
  // The last result is seen before the podium.
  if (std::ranges::contains(parts, Part::resting)) return;
  if (schedule.is_over()) return finish();
  if (schedule.open().empty() && std::ranges::count(parts, Part::left) == std::ssize(parts)) stop();
}

bool Tournament::begin_when_ready(Fixture fixture) {
  const TimePoint due =
      due_.try_emplace(fixture.number, now() + paced(seconds_before_a_game)).first->second;
  const auto wait_until = [this](TimePoint time) {
    wake_at(time);
    return false;
  };
  if (now() < due) return wait_until(due);

  std::vector<int> missing;
  for (Seat seat = 0; seat < std::ssize(fixture.entrants); ++seat) {
    const int number = fixture.entrants[seat];
    const Entrant& entrant = record_.entrants[number];
    if (can_sit(entrant)) continue;
    fixture.absent.add(seat);
    if (entrant.has_left()) continue;
    const TimePoint last_call = std::max(due, entrant.away_since) + patience();
    if (now() < last_call) {
      return wait_until(entrant.is_away() ? last_call : now() + std::chrono::seconds(1));
    }
    missing.push_back(number);
  }
  if (std::ssize(fixture.entrants) - fixture.absent.size() < 2) {
    fixture.walk_over();
  } else {
    try {
      open_table(fixture);
    } catch (const Refusal&) {  // Its bots cannot be had just now.
      return wait_until(now() + std::chrono::seconds(1));
    }
    due_[fixture.number] = now();
  }
  for (const int number : missing) set_out(number, true);
  put(fixture);
  return true;
}

// The absent go to the end of the fixture, so that its seats are the table's.
void Tournament::open_table(Fixture& fixture) {
  const auto absent = std::ranges::stable_partition(
      fixture.entrants, [&](int number) { return can_sit(record_.entrants[number]); });
  const int players = static_cast<int>(absent.begin() - fixture.entrants.begin());
  fixture.absent = {};
  TableSpec spec{.setup = record_.setup_for(fixture.game, players),
                 .starts_itself = true,
                 .tournament = record_.code};
  for (Seat seat = 0; seat < std::ssize(fixture.entrants); ++seat) {
    if (seat >= players) {
      fixture.absent.add(seat);
    } else {
      spec.seats.push_back({record_.entrants[fixture.entrants[seat]].info});
      spec.seats.back().info.presence = Presence::reserved;
    }
  }
  Table& table = context_.tables.open(TableRecord::from_spec(std::move(spec), context_.services));
  fixture.table = table.record().code;
  for (Seat seat = 0; seat < players; ++seat) {
    Session* session = record_.entrants[fixture.entrants[seat]].session;
    if (session == nullptr) continue;
    if (session->table != nullptr) session->table->leave(*session, std::nullopt);
    table.sit(*session, seat);
  }
  table.start_if_full();
}

// Does what a host would: somebody who stays away is made to quit.
void Tournament::mind_absences(Fixture fixture) {
  Seats overdue;
  const auto& seats = table_at(fixture)->seating().seats;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (!seats[seat].is_missed()) continue;
    const TimePoint last_call = record_.entrants[fixture.entrants[seat]].away_since + patience();
    now() < last_call ? wake_at(last_call) : overdue.add(seat);
  }
  if (overdue.empty()) return;
  fixture.absent = Seats::from_bits(fixture.absent.bits() | overdue.bits());
  put(fixture);
  for (Seat seat = 0; seat < std::ssize(fixture.entrants); ++seat) {
    if (!overdue.contains(seat)) continue;
    set_out(fixture.entrants[seat], true);
    if (Table* table = table_at(fixture)) table->vacate(seat);
  }
}

void Tournament::on_result(const FinishedMatch& match, std::int64_t replay) {
  if (phase() != TournamentPhase::running) return;
  const auto& open = record_.schedule->open();
  const auto found = std::ranges::find(open | std::views::values, match.code, &Fixture::table);
  if (found.base() == open.end()) return;
  Fixture fixture = *found;
  fixture.places = match.result.places;
  fixture.places.resize(fixture.entrants.size(), static_cast<int>(fixture.places.size()) + 1);
  for (const int number : fixture.entrants) {
    record_.entrants[number].rests_until = now() + paced(seconds_after_a_game);
  }
  if (const auto began = due_.find(fixture.number); began != due_.end()) {
    constexpr std::size_t lengths_kept = 32;
    auto& lengths = record_.game_lengths;
    if (lengths.size() == lengths_kept) lengths.erase(lengths.begin());
    lengths.push_back(now() - began->second);
  }
  put(fixture, replay);
  review_soon();
}

void Tournament::set_out(int entrant, bool out) {
  record_.entrants[entrant].is_out = out;
  context_.store.put_entrant(record_, entrant);
  announce_soon();
}

void Tournament::put(const Fixture& fixture, std::optional<std::int64_t> replay) {
  if (fixture.is_over()) due_.erase(fixture.number);
  record_.schedule->put(fixture);
  context_.store.put_fixture(record_, fixture, replay);
  announce_soon();
}

}  // namespace parlor::server
