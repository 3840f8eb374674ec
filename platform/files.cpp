#include "platform/files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "platform/system.hpp"

namespace parlor::platform {
namespace {

Path own_home() {
  if (const auto home = environment("HOME")) return *home;
  const passwd* user = ::getpwuid(::getuid());
  return user == nullptr ? "." : user->pw_dir;
}

Path xdg_home(const char* variable, const char* under_home) {
  // The XDG specification says to ignore a relative path.
  if (const Path set = environment(variable).value_or(""); set.is_absolute()) return set / "parlor";
  return own_home() / under_home / "parlor";
}

Descriptor open_file(const Path& path, int flags, Access access = Access::everyone) {
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, access == Access::owner ? 0600 : 0666));
}

Descriptor locked(Descriptor file, const Path& path) {
  if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno != EWOULDBLOCK) throw_errno("Cannot lock " + path.string());
  return {};
}

}  // namespace

Path data_home() { return xdg_home("XDG_DATA_HOME", ".local/share"); }
Path state_home() { return xdg_home("XDG_STATE_HOME", ".local/state"); }
Path config_home() { return xdg_home("XDG_CONFIG_HOME", ".config"); }

Path expand_home(std::string_view written) {
  if (!written.starts_with('~')) return written;
  const std::string name(written.substr(0, written.find('/')).substr(1));
  const std::string_view rest = written.substr(1 + name.size());
  if (name.empty()) return own_home().concat(rest);
  const passwd* user = ::getpwnam(name.c_str());
  return user == nullptr ? Path(written) : Path(user->pw_dir).concat(rest);
}

std::optional<std::string> read_file(const Path& path, std::size_t max_bytes) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const Descriptor file = open_file(path, O_RDONLY | O_NONBLOCK);
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) throw_errno("Cannot read " + path.string());

  std::string bytes;
  std::array<char, 65536> block{};
  while (const auto size = ::read(file.get(), block.data(), block.size())) {
    if (size < 0) throw_errno("Cannot read " + path.string());
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() > max_bytes) {
      throw std::runtime_error(path.string() + " is too large: the limit is " +
                               std::to_string(max_bytes / 1024) + " KiB.");
    }
  }
  return bytes;
}

std::string marked_as_utf8(std::string text, bool always) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (always || !std::ranges::all_of(text, is_ascii)) text.insert(0, byte_order_mark);
  return text;
}

std::optional<FileVersion> version_of(const Path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    throw_errno("Cannot read " + path.string());
  }
  const auto modified = std::chrono::file_clock::to_sys(std::filesystem::last_write_time(path));
  return FileVersion{status.st_ino, status.st_size,
                     std::chrono::time_point_cast<std::chrono::system_clock::duration>(modified)};
}

Path follow_links(Path path) {
  constexpr int max_links = 40;
  for (int links = 0; std::filesystem::is_symlink(path); ++links) {
    if (links == max_links) throw_errno("Cannot read " + path.string(), ELOOP);
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path;
}

std::optional<FileId> file_id(const char* path) {
  struct stat status{};
  if (::stat(path, &status) != 0) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(status.st_dev), status.st_ino};
}

void write_file(const Path& path, std::string_view bytes, Access access) {
  const Descriptor file = open_file(path, O_WRONLY | O_CREAT | O_TRUNC, access);
  if (!file) throw_errno("Cannot write " + path.string());
  while (!bytes.empty()) {
    const auto size = ::write(file.get(), bytes.data(), bytes.size());
    if (size < 0) throw_errno("Cannot write " + path.string());
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  if (!sync_to_disk(file.get())) throw_errno("Cannot write " + path.string());
}

void rename_file(const Path& from, const Path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw_errno("Cannot write " + to.string());
  const Descriptor folder = open_file(std::filesystem::absolute(to).parent_path(), O_RDONLY);
  // Some file systems, such as a virtual machine's shared folders, cannot sync a folder.
  if (!folder || (!sync_to_disk(folder.get()) && errno != EINVAL && errno != ENOTSUP)) {
    throw_errno("Cannot write " + to.string());
  }
}

void replace_file(const Path& path, std::string_view bytes, Access access) {
  const Path draft = path.string() + "." + std::to_string(::getpid()) + ".tmp";
  try {
    write_file(draft, bytes, access);
    rename_file(draft, path);
  } catch (const std::system_error& error) {
    ::unlink(draft.c_str());
    throw_errno("Cannot write " + path.string(), error.code().value());
  }
}

void copy_permissions(const Path& from, const Path& to) {
  struct stat status{};
  if (::stat(from.c_str(), &status) != 0) {
    if (errno == ENOENT) return;
    throw_errno("Cannot read " + from.string());
  }
  if (::chmod(to.c_str(), status.st_mode & 07777) != 0 && errno != EPERM && errno != ENOTSUP) {
    throw_errno("Cannot write " + to.string());
  }
}

void make_folder(const Path& path) {
  if (::mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) {
    throw_errno("Cannot make the folder " + path.string());
  }
}

TempFolder::TempFolder() {
  const Path parent = std::filesystem::temp_directory_path();
  std::string name = parent / "parlor-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_errno("Cannot make a folder in " + parent.string());
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Descriptor lock_file(const Path& path) {
  Descriptor file = open_file(path, O_RDWR | O_CREAT, Access::owner);
  if (!file) throw_errno("Cannot write " + path.string());
  return locked(std::move(file), path);
}

Descriptor lock_folder(const Path& path) {
  Descriptor folder = open_file(path, O_RDONLY | O_DIRECTORY);
  if (!folder) throw_errno("Cannot read " + path.string());
  return locked(std::move(folder), path);
}

}  // namespace parlor::platform
