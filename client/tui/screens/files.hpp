// The user's own files: saved games and exported replays. No path here ever comes from a server.
#pragma once

#include "client/tui/app/app.hpp"

namespace parlor::tui {

platform::Path saves_folder();
platform::Path replays_folder();

struct FoundFile {
  platform::Path path;
  std::int64_t written_at = 0;  // Seconds since 1970.
};
// Newest first.
std::vector<FoundFile> files_in(const platform::Path& folder, std::string_view extension);

// Such as "chutes-2027-01-31-2045.csv".
std::string dated_file_name(std::string_view stem, std::string_view extension);

// Asks for the path of a file, or the name of one in `folder`. If `use` throws, it asks again.
void ask_what_to_open(App& app, std::string title, const platform::Path& folder,
                      std::function<void(const platform::Path&)> use);

struct WriteRequest {
  std::string title;
  std::string text;
  platform::Path suggestion;
  std::function<void(const platform::Path&)> use;  // Its folder exists, and it may be replaced.
  std::function<void()> on_cancel{};
  std::string final_action{};  // As a Prompt's.
};
// Asks for a file name, and asks again before replacing a file.
void ask_where_to_write(App& app, const WriteRequest& request);

// Writes the game, or if that fails keeps asking for a place where it can.
void store_saved_game(App& app, const platform::Path& path, const std::string& csv);

}  // namespace parlor::tui
