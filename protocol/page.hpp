// The web page, as the build of client/web hands it to the server.
#pragma once

#include <span>
#include <string_view>

namespace parlor {

struct PageFile {
  std::string_view path;  // As in "/app.js". The page itself is "/".
  std::string_view type;
  std::string_view bytes;
  std::string_view gzipped;  // Or empty.
};

std::span<const PageFile> page_files();
// A hash of them all.
std::string_view page_version();

}  // namespace parlor
