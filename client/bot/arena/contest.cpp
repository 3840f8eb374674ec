#include "client/bot/arena/contest.hpp"

#include <algorithm>
#include <ctime>
#include <format>
#include <ranges>
#include <thread>

#include "client/bot/arena/entries.hpp"
#include "client/script/interrupt.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace parlor::arena {
namespace {

// An archive has replays of this many games, and of each first failure.
constexpr std::int64_t games_with_replays = 1000;

std::string replay_text(const Bout& bout, const BoutRecord& record) {
  if (record.frames.empty()) return "";
  reply::Replay header;
  header.match = record.frames.front().match;
  header.game = bout.game();
  header.rules_version = version_of(bout.game());
  for (const Entrant* entrant : bout.seats) header.players.push_back(entrant->name);
  header.result = record.result;
  header.finished_at = std::time(nullptr);
  header.frames = static_cast<int>(record.frames.size());
  std::string text = encode(ServerMessage(header));
  for (const auto& frame : record.frames) text += encode(ServerMessage(frame));
  return text;
}

std::string loss_file_name(const ArenaPlan& plan, const Contest::Played& game) {
  const std::string which = plan.players > 2
                                ? std::format("game{}", game.number + 1)
                                : std::format("pair{}-game{}", std::ranges::max(game.fixture.seats),
                                              game.fixture.round + 1);
  return std::format("{}-seed{}-{}.replay", name_of(plan.game()), plan.seed, which);
}

// With nowhere else to go, a failure's replay replaces the last one of its name and kind.
std::string keep_spare(const GameResult& game, const Failure& failure, const std::string& replay) {
  const platform::Path path =
      platform::state_home() / "arena" /
      std::format("{}-{}.replay", file_name_for(game.players[failure.seat]), failure.kind);
  std::error_code error;
  create_directories(path.parent_path(), error);
  std::ofstream file(path);
  return file << replay << std::flush ? path : "";
}

void log_left_out(const platform::Path& path, const Failure& failure) {
  std::ofstream file(path, std::ios::app);
  file << std::format("== Left out: {}\n", failure.kind);
  for (const auto line : std::views::split(failure.cause, '\n')) {
    file << printable(std::string_view(line)) << '\n';
  }
  if (!file.flush()) platform::throw_errno("Cannot write " + path.string());
}

}  // namespace

Contest::Contest(const ArenaPlan& plan, Archive* archive, platform::Path losses_dir)
    : plan_(plan),
      archive_(archive),
      losses_dir_(std::move(losses_dir)),
      versions_(plan.entrants.size()),
      tally_(plan) {}

void Contest::in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& task) {
  std::int64_t started = 0;
  std::exception_ptr fault;
  const auto take_next = [&]() -> std::optional<std::int64_t> {
    const std::scoped_lock lock(mutex_);
    if (fault || started == count || tally_.verdict() != Verdict::unclear) return std::nullopt;
    return started++;
  };
  const auto work = [&] {
    try {
      while (const auto number = take_next()) task(*number);
    } catch (const script::Interrupted&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      fault = std::current_exception();
    }
  };
  std::vector<std::jthread> workers(std::min<std::int64_t>(plan_.jobs, count));
  for (auto& worker : workers) worker = std::jthread(work);
  workers.clear();
  if (fault) std::rethrow_exception(fault);
}

std::vector<std::string> Contest::admit(std::vector<std::optional<Failure>> unfit) {
  in_parallel(std::ssize(unfit), [&](std::int64_t index) {
    const Entrant& entrant = plan_.entrants[index];
    if (unfit[index]) return;
    if (archive_ != nullptr) {
      versions_[index] = entry_version(entrant, archive_->folder());
      if (archive_->has_games_of(entrant.name, versions_[index])) return;
    }
    if (entrant.program() != nullptr) unfit[index] = try_out(entrant, plan_.setup);
    // Again, because a first run may build the program beside its source.
    if (archive_ != nullptr) versions_[index] = entry_version(entrant, archive_->folder());
  });
  script::throw_if_interrupted();

  std::vector<int> field;
  std::vector<std::string> changed;
  for (int index = 0; index < std::ssize(unfit); ++index) {
    if (const auto& failure = unfit[index]) {
      tally_.leave_out(index, *failure);
      continue;
    }
    field.push_back(index);
    const std::string& name = plan_.entrants[index].name;
    if (archive_ != nullptr && archive_->forget_other_versions(name, versions_[index])) {
      changed.push_back(name);
    }
  }
  const Schedule& schedule = schedule_.emplace(plan_, std::move(field));
  if (archive_ == nullptr) return changed;
  archive_->begin();
  for (const auto& [entrant, failure] : std::views::zip(plan_.entrants, unfit)) {
    if (failure) log_left_out(archive_->log_of(entrant.name), *failure);
  }
  for (std::int64_t number = 0; number < schedule.size(); ++number) {
    if (archive_->find(blank_result(schedule.at(number))) != nullptr) ++already_played_;
  }
  return changed;
}

void Contest::play(const Progress& progress) {
  in_parallel(size(), [&](std::int64_t number) { play_one(number, progress); });
  while (!waiting_.empty()) count_first_waiting();
}

GameResult Contest::blank_result(const Fixture& fixture) const {
  GameResult result{fixture.round};
  for (const int entrant : fixture.seats) {
    result.players.push_back(plan_.entrants[entrant].name);
    result.versions.push_back(versions_[entrant]);
  }
  return result;
}

void Contest::play_one(std::int64_t number, const Progress& progress) {
  const Schedule& schedule = schedule_.value();
  const Fixture fixture = schedule.at(number);
  Played game{number, fixture, blank_result(fixture)};
  if (archive_ != nullptr) {
    const std::scoped_lock lock(mutex_);
    if (const GameResult* kept = archive_->find(game.result)) {
      count({number, fixture, *kept});
      return;
    }
  }
  script::throw_if_interrupted();
  Bout bout = schedule.bout_for(fixture);
  bout.keep_frames = (archive_ != nullptr && number < games_with_replays) ||
                     (!losses_dir_.empty() && std::ranges::contains(fixture.seats, 0));
  const BoutRecord record = play_bout(bout);
  // Ctrl-C may have reached the programs too, and that is no failure of theirs.
  if (!record.failures.empty()) script::throw_if_interrupted();
  game.result.places = record.result.places;
  game.result.ending = record.ending;
  game.result.turns = record.turns;
  game.result.failures = record.failures;
  const std::string replay = replay_text(bout, record);

  const std::scoped_lock lock(mutex_);
  keep(game, record, replay);
  for (Seat seat = 0; seat < std::ssize(record.times); ++seat) {
    tally_.add_times(fixture.seats[seat], record.times[seat]);
  }
  count(std::move(game));
  progress(++done_, size() - already_played_);
}

void Contest::keep(Played& game, const BoutRecord& record, const std::string& replay) {
  GameResult& result = game.result;
  const auto& seats = game.fixture.seats;
  const auto own = std::ranges::find(seats, 0);
  if (!losses_dir_.empty() && own != seats.end() && result.places[own - seats.begin()] > 1) {
    result.replay = losses_dir_ / loss_file_name(plan_, game);
    platform::write_file(result.replay, replay);
  }
  bool new_failure = false;
  for (const Failure& failure : result.failures) {
    if (!failures_seen_.emplace(seats[failure.seat], failure.kind).second) continue;
    new_failure = true;
    if (archive_ == nullptr && result.replay.empty() && !replay.empty()) {
      result.replay = keep_spare(result, failure, replay);
    }
  }
  if (archive_ == nullptr) return;
  const bool wanted =
      new_failure || (game.number < games_with_replays && archive_->has_room_for(replay.size()));
  result = archive_->add(result, wanted ? std::string_view(replay) : "", record.output);
}

void Contest::count(Played game) {
  const std::int64_t number = game.number;
  waiting_.emplace(number, std::move(game));
  while (!waiting_.empty() && waiting_.begin()->first == tally_.games()) count_first_waiting();
}

void Contest::count_first_waiting() {
  Played game = std::move(waiting_.extract(waiting_.begin()).mapped());
  if (tally_.verdict() != Verdict::unclear) return;
  tally_.add(game.number, game.fixture, game.result);
  if (archive_ != nullptr) games_.push_back(std::move(game));
}

}  // namespace parlor::arena
