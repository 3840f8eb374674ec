// The script and the styles of a competition's page. The build makes them from client/web.
#pragma once

#include <string_view>

namespace parlor::arena {

// Both are empty in a build without Node.
std::string_view page_script();
std::string_view page_style();

}  // namespace parlor::arena
