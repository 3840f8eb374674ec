#include "server/records/leaderboard_file.hpp"

#include <set>
#include <thread>

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

constexpr std::size_t max_leaderboard_bytes = 256 << 20;
constexpr std::size_t sample_size = 5;

// An editor may empty a file and then fill it, so one that has only just changed is left to settle.
void let_settle(const std::optional<platform::Stamp>& stamp) {
  constexpr Millis settling{50};
  if (stamp && std::chrono::abs(std::chrono::system_clock::now() - stamp->modified) < settling) {
    std::this_thread::sleep_for(settling);
  }
}

std::int64_t seconds_of(std::chrono::system_clock::time_point time) {
  return std::max<std::int64_t>(0, std::chrono::system_clock::to_time_t(time));
}

}  // namespace

LeaderboardFile::LeaderboardFile(platform::Path folder, std::string game, std::string server)
    : folder_(std::move(folder)), game_(std::move(game)), server_(std::move(server)) {}

// Through any symbolic link, which a rename would otherwise replace.
platform::Path LeaderboardFile::csv_path() const {
  return std::filesystem::weakly_canonical(folder_ / (game_ + ".csv"));
}

platform::Path LeaderboardFile::draft_path(std::int64_t number) const {
  return csv_path().replace_filename("." + game_ + "." + std::to_string(number) + ".draft");
}

platform::Path LeaderboardFile::hidden(const std::string& ending) const {
  return folder_ / ("." + game_ + ending);
}

platform::Descriptor LeaderboardFile::lock() const {
  std::filesystem::create_directories(folder_);
  return platform::lock_file(hidden(".lock"), platform::Wait::yes);
}

bool LeaderboardFile::is_current() const {
  return loaded_ && platform::stamp_of(folder_ / (game_ + ".csv")) == stamp_;
}

void LeaderboardFile::add(Score score) {
  if (loaded_) count(score);
  scores_.push_back(std::move(score));
}

const Standings& LeaderboardFile::standings() {
  if (!is_current()) {
    const auto held = lock();
    load();
  }
  return standings_;
}

void LeaderboardFile::load() {
  loaded_ = false;
  stamp_ = platform::stamp_of(csv_path());
  let_settle(stamp_);
  standings_ =
      Standings::from_csv(platform::read_file(csv_path(), max_leaderboard_bytes).value_or(""));
  sample_ = stamp_ ? std::optional(standings_.sample(sample_size)) : std::nullopt;

  Ledger ledger;
  if (const auto text = platform::read_file(hidden(".json"), max_leaderboard_bytes)) {
    try {
      ledger = json::from_text<Ledger>(*text);
    } catch (const Refusal&) {
      throw std::runtime_error(hidden(".json").string() + " is damaged. Delete it.");
    }
  }
  draft_ = ledger.draft;
  memory_ = std::move(std::filesystem::exists(draft_path(draft_)) ? ledger.before : ledger.after);

  unwritten_.clear();
  restore_overwritten();
  std::set<std::string> counted;
  for (const auto& one : memory_.counted) {
    if (one.server == server_) counted.insert(one.keys.begin(), one.keys.end());
  }
  for (const Score& score : scores_) {
    if (!counted.contains(score.key)) count(score);
  }
  loaded_ = true;
}

void LeaderboardFile::restore_overwritten() {
  RecentWrites& recent = memory_.recent;
  if (stamp_) forget_old(recent, seconds_of(stamp_->modified));
  const std::size_t kept = recent.size() - (stamp_ ? count_missing(recent, standings_) : 0);
  for (std::size_t index = kept; index < recent.size(); ++index) {
    for (const Change& change : recent[index].changes) count(change.name, change.added);
  }
  if (kept < recent.size()) {
    log::warn(game_ + ".csv was saved from a copy without the latest results. Adding them again.");
  }
  recent.resize(stamp_ ? kept : 0);
}

void LeaderboardFile::count(const std::string& name, Tally tally) {
  Change& change =
      unwritten_.try_emplace(name_key(name), Change{name, standings_.find(name), {}}).first->second;
  change.added = change.added + tally;
  standings_.add(name, tally);
}

void LeaderboardFile::count(const Score& score) {
  for (const auto& player : score.players) count(player.name, {player.won ? 1 : 0, 1});
}

void LeaderboardFile::write() {
  if (scores_.empty() && !platform::stamp_of(folder_ / (game_ + ".csv"))) return;
  if (is_current() && unwritten_.empty()) return scores_.clear();

  const auto held = lock();
  for (int attempt = 0; attempt < 5; ++attempt) {
    if (!is_current()) load();
    if (unwritten_.empty() || replace_csv()) return scores_.clear();
  }
  throw std::runtime_error("It keeps changing.");
}

// False if the host saved the file while the draft was being made.
bool LeaderboardFile::replace_csv() {
  Ledger ledger{draft_ + 1, memory_, memory_};
  std::erase_if(ledger.after.counted, [&](const auto& one) { return one.server == server_; });
  auto& keys = ledger.after.counted.emplace_back(Memory::Counted{server_, {}}).keys;
  for (const Score& score : scores_) keys.push_back(score.key);
  const std::int64_t now = seconds_of(std::chrono::system_clock::now());
  auto& changes = ledger.after.recent.emplace_back(RecentWrite{now, sample_, {}}).changes;
  for (const auto& entry : unwritten_) changes.push_back(entry.second);
  forget_old(ledger.after.recent, now);

  loaded_ = false;  // Until every step below has worked.
  const auto draft = draft_path(ledger.draft);
  platform::write_file(draft, standings_.to_csv());
  if (stamp_)
    std::filesystem::permissions(draft, std::filesystem::status(csv_path()).permissions());
  const auto written = platform::stamp_of(draft);
  platform::replace_file(hidden(".json"), json::to_text(ledger));
  std::filesystem::remove(draft_path(draft_));
  if (platform::stamp_of(csv_path()) != stamp_) return false;
  platform::rename_file(draft, csv_path());

  loaded_ = true;
  stamp_ = written;
  draft_ = ledger.draft;
  memory_ = std::move(ledger.after);
  sample_ = standings_.sample(sample_size);
  unwritten_.clear();
  return true;
}

}  // namespace parlor::server
