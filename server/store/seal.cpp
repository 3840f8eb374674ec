#include "server/store/seal.hpp"

#include <format>

#include <sys/stat.h>

#include "server/store/migrations.hpp"

namespace parlor::server {

Seal::Seal(platform::Path database, std::chrono::system_clock::time_point now)
    : database_(std::move(database)),
      note_(database_.string() + "-seal"),
      month_(std::chrono::floor<std::chrono::months>(now.time_since_epoch())) {}

// The time of the last change of status gives away a copy that has kept the other time.
std::optional<std::string> Seal::describe_file() const {
  struct stat status{};
  std::error_code error;
  const auto modified = std::filesystem::last_write_time(database_, error);
  if (error || ::stat(database_.c_str(), &status) != 0) return std::nullopt;
  return std::format("{} {} {} {} {} {}\n", database_version, month_.count(), status.st_ino,
                     status.st_size, modified.time_since_epoch().count(), status.st_ctime);
}

bool Seal::is_intact() const try {
  constexpr std::size_t longest = 256;
  const auto note = platform::read_file(note_, longest);
  return note && note == describe_file() &&
         !std::filesystem::exists(platform::follow_links(database_).string() + "-wal");
} catch (const std::runtime_error&) {
  return false;
}

void Seal::open() {
  std::error_code error;
  std::filesystem::remove(note_, error);
  sound_as_ = describe_file();
}

void Seal::allow(const std::function<void()>& write) {
  if (sound_as_ != describe_file()) doubt();
  write();
  if (sound_as_) sound_as_ = describe_file();
}

void Seal::close() const noexcept try {
  constexpr std::uintmax_t quick_to_check = 1 << 20;
  if (sound_as_ && std::filesystem::file_size(database_) > quick_to_check) {
    platform::write_file(note_, *sound_as_);
  }
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace parlor::server
