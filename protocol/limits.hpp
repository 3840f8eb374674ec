// The numbers that both ends of a connection agree on.
#pragma once

#include <cstddef>

namespace parlor {

inline constexpr int protocol_version = 1;
inline constexpr int default_port = 7420;

inline constexpr std::size_t max_client_line = std::size_t{64} * 1024;
inline constexpr std::size_t max_server_line = std::size_t{1024} * 1024;
inline constexpr int max_json_depth = 16;
inline constexpr int max_name_length = 32;   // In code points.
inline constexpr int max_chat_length = 300;  // In code points.
inline constexpr int max_save_bytes = 16 * 1024;
inline constexpr int max_page = 100;  // Rows or frames in one answer.
inline constexpr int max_match_seq = 4'000'000;

}  // namespace parlor
