#pragma once

#include <span>
#include <string>
#include <string_view>

namespace parlor::platform {

std::string to_hex(std::span<const unsigned char> bytes);
// False unless `hex` is just what to_hex() gives for that many bytes.
bool from_hex(std::string_view hex, std::span<unsigned char> bytes);

}  // namespace parlor::platform
