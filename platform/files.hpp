// Files, and where they live. Failures throw an exception whose what() is fit to show.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"

namespace parlor::platform {

using Path = std::filesystem::path;

// Parlor's own folder in each XDG base directory. They may not exist yet.
Path data_home();
Path state_home();
Path config_home();

// A path that a person wrote, with a leading ~ or ~USER read as a shell would.
Path expand_home(std::string_view written);

// Nothing if there is no such file.
std::optional<std::string> read_file(const Path& path, std::size_t max_bytes);

// Some editors begin a text file with this.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}
// Excel reads a file without the mark in a legacy encoding, and garbles it on saving. So this puts
// one before text that holds anything but ASCII, and before any text if `always`.
std::string marked_as_utf8(std::string text, bool always = false);

// Differs once a file has been written to or replaced.
struct FileVersion {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::chrono::system_clock::time_point modified;

  bool operator==(const FileVersion&) const = default;
};
// Nothing if there is no such file.
std::optional<FileVersion> version_of(const Path& path);
// Where a symbolic link leads in the end, even if no file is there yet. Any other path as it is.
Path follow_links(Path path);

// The same for as long as a path leads to the same file, whatever is written to it.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  bool operator==(const FileId&) const = default;
};
// Nothing if the path leads nowhere.
std::optional<FileId> file_id(const char* path);

enum class Access : std::uint8_t { everyone, owner };

// Returns once the bytes are on the disk.
void write_file(const Path& path, std::string_view bytes, Access access = Access::everyone);
// Renames, and returns once the new name is on the disk.
void rename_file(const Path& from, const Path& to);
// A reader, or a crash, sees the old file or the new one and nothing between.
void replace_file(const Path& path, std::string_view bytes, Access access = Access::everyone);

// Does nothing if `from` is missing, or if the file system has no permissions to set.
void copy_permissions(const Path& from, const Path& to);
// Unless it is there. Never its parents, so that a data directory which was deleted stays deleted.
void make_folder(const Path& path);

// A new folder for temporary files, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

// Holds the lock until the descriptor closes or the process dies. Empty if another holds it.
Descriptor lock_file(const Path& path);
// The same for a folder itself, which may be read-only.
Descriptor lock_folder(const Path& path);

}  // namespace parlor::platform
