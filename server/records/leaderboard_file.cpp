#include "server/records/leaderboard_file.hpp"

#include <thread>

namespace parlor::server {
namespace {

constexpr std::size_t max_leaderboard_bytes = 256 << 20;

// An editor may empty a file and then fill it, so one that has only just changed is left to settle.
void let_settle(const platform::FileVersion& version) {
  constexpr Millis settling{50};
  if (std::chrono::abs(std::chrono::system_clock::now() - version.modified) < settling) {
    std::this_thread::sleep_for(settling);
  }
}

// The next version of a file, beside it. It is gone with this object, renamed or not.
class Draft {
 public:
  explicit Draft(platform::Path path) : path_(std::move(path)) { remove(); }  // A kill leaves one.
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { remove(); }

  const platform::Path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  platform::Path path_;
};

}  // namespace

LeaderboardFile::LeaderboardFile(LeaderboardFolder& folder, std::string_view game)
    : folder_(folder), path_(folder.path() / (std::string(game) + ".csv")) {}

bool LeaderboardFile::reload() {
  const auto version = platform::version_of(path_);
  if (standings_ && version == version_) return false;
  standings_.reset();
  version_ = version;
  if (version) let_settle(*version);
  standings_ = Standings::from_csv(platform::read_file(path_, max_leaderboard_bytes).value_or(""));
  return true;
}

void LeaderboardFile::discard(std::exception_ptr why) {
  standings_.reset();
  why_discarded_ = std::move(why);
}

Standings& LeaderboardFile::standings() {
  if (why_discarded_ && !standings_) std::rethrow_exception(why_discarded_);
  return standings_.value();
}

void LeaderboardFile::put_back(const std::string& as_of) {
  if (!standings_ || !version_ || platform::version_of(path_)) return;
  version_.reset();
  write(as_of);
}

bool LeaderboardFile::write(const std::string& as_of) {
  folder_.claim();
  const platform::Path target = platform::follow_links(path_);  // A rename would replace a link.
  const Draft draft(target.parent_path() / ("." + target.filename().string() + ".draft"));
  platform::write_file(draft.path(), standings().to_csv(as_of));
  platform::copy_permissions(target, draft.path());
  const auto drafted = platform::version_of(draft.path());
  if (platform::version_of(path_) != version_) return false;
  platform::rename_file(draft.path(), target);
  version_ = drafted;
  return true;
}

}  // namespace parlor::server
