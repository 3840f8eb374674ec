// Takes the place of the page in a build without Node.
#include <array>

#include "protocol/page.hpp"

namespace parlor {

std::span<const PageFile> page_files() {
  static constexpr std::array files{
      PageFile{"/",
               "text/plain; charset=utf-8",
               "This Parlor was built without Node, so it has no web page. Join with parlor.\n",
               {}}};
  return files;
}

std::string_view page_version() { return "none"; }

}  // namespace parlor
