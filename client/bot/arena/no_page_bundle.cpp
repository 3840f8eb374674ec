// Takes the place of the bundle in a build without Node.
#include "client/bot/arena/page_bundle.hpp"

namespace parlor::arena {

std::string_view page_script() { return {}; }
std::string_view page_style() { return {}; }

}  // namespace parlor::arena
