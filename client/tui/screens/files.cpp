#include "client/tui/screens/files.hpp"

#include <sys/stat.h>

#include "client/tui/app/dialog.hpp"
#include "client/tui/widgets/chrome.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {

using platform::Path;

namespace {

// A bare name means a file in `folder`; any other path is as a shell would take it.
Path typed_path(std::string_view typed, const Path& folder) {
  typed = trimmed(typed);
  if (typed.empty()) throw std::runtime_error("Type the name of a file.");
  const Path path = platform::expand_home(typed);
  return path.has_parent_path() ? std::filesystem::absolute(path) : folder / path;
}

void require_writable_folder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK) != 0) {
    const int why = error ? error.value() : errno;
    platform::throw_errno("Cannot write in " + folder.string(), why);
  }
}

}  // namespace

Path saves_folder() { return platform::data_home() / "saves"; }
Path replays_folder() { return platform::data_home() / "replays"; }

std::vector<FoundFile> files_in(const Path& folder, std::string_view extension) {
  std::vector<FoundFile> files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    struct stat status{};
    if (ascii_lower(entry.path().extension().string()) == extension &&
        ::stat(entry.path().c_str(), &status) == 0) {
      files.push_back({entry.path(), status.st_mtime});
    }
  }
  std::ranges::sort(files, std::greater(), &FoundFile::written_at);
  return files;
}

std::string dated_file_name(std::string_view stem, std::string_view extension) {
  return std::string(stem) + date_text(std::time(nullptr), "-%Y-%m-%d-%H%M") +
         std::string(extension);
}

void ask_what_to_open(App& app, std::string title, const Path& folder,
                      std::function<void(const Path&)> use) {
  const auto find = [folder, use = std::move(use)](const std::string& typed) {
    Path path = typed_path(typed, ".");
    if (!std::filesystem::exists(path)) path = typed_path(typed, folder);
    if (!std::filesystem::is_regular_file(path))
      throw std::runtime_error("There is no file " + typed + ".");
    use(path);
  };
  ask(app, Prompt{std::move(title), "Type the path of the file.", TextField(), find});
}

void ask_where_to_write(App& app, const WriteRequest& request) {
  const Path folder = request.suggestion.parent_path();
  const auto check = [&app, request, folder](const std::string& typed) {
    Path path = typed_path(typed, folder);
    if (!path.has_filename()) throw std::runtime_error("That is a folder. Add a file name.");
    if (!path.has_extension()) path += request.suggestion.extension();
    require_writable_folder(path.parent_path());
    if (!std::filesystem::exists(path)) return request.use(path);
    const auto again = [&app, request] { ask_where_to_write(app, request); };
    ask(app, Dialog{"Replace the file?",
                    path.string() + " exists already.",
                    {{"Choose another name", U'n', again},
                     final_button("Replace it", [request, path] { request.use(path); })},
                    colour::amber,
                    again,
                    [](Key pressed) { return pressed == confirm_key; }});
  };
  ask(app, Prompt{request.title,
                  request.text + "\nPress " +
                      (request.final_action.empty() ? "Enter" : confirm_key_name) +
                      ", or first type a path or another name for a file in " + folder.string(),
                  TextField(request.suggestion.filename().string()), check, request.on_cancel,
                  request.final_action});
}

void store_saved_game(App& app, const Path& path, const std::string& csv) {
  try {
    platform::replace_file(path, csv);
    tell(app, "Game saved",
         "It is in " + path.string() + "\nTo go on with it, choose Load a saved game.");
  } catch (const std::runtime_error& error) {
    ask_where_to_write(
        app, {"The file was not written", error.what() + std::string("."), path,
              [&app, csv](const Path& other) { store_saved_game(app, other, csv); },
              [&app] {
                tell(app, "Game saved",
                     "There is no file, but the server has a copy. It is listed under Load.");
              }});
  }
}

}  // namespace parlor::tui
