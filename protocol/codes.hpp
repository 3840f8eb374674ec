// The `code` of an error or a notice. docs/protocol.md says when each is sent.
#pragma once

#include "games/refusal.hpp"

namespace parlor::code {

inline constexpr std::string_view already_at_table = "already_at_table";
inline constexpr std::string_view bad_message = "bad_message";
inline constexpr std::string_view bad_name = "bad_name";
inline constexpr std::string_view bad_password = "bad_password";
inline constexpr std::string_view bad_proof = "bad_proof";
inline constexpr std::string_view bad_protocol = "bad_protocol";
inline constexpr std::string_view bad_code = "bad_code";
inline constexpr std::string_view bad_file = "bad_file";
inline constexpr std::string_view banned = "banned";
inline constexpr std::string_view barred = "barred";
inline constexpr std::string_view busy = "busy";
inline constexpr std::string_view hello_first = "hello_first";
inline constexpr std::string_view in_tournament = "in_tournament";
inline constexpr std::string_view kicked = "kicked";
inline constexpr std::string_view limit = "limit";
inline constexpr std::string_view muted = "muted";
inline constexpr std::string_view name_owned = "name_owned";
inline constexpr std::string_view name_taken = "name_taken";
inline constexpr std::string_view no_match = "no_match";
inline constexpr std::string_view no_seat = "no_seat";
inline constexpr std::string_view not_at_table = "not_at_table";
inline constexpr std::string_view not_host = "not_host";
inline constexpr std::string_view not_ready = "not_ready";
inline constexpr std::string_view not_seated = "not_seated";
inline constexpr std::string_view replaced = "replaced";
inline constexpr std::string_view stale = "stale";
inline constexpr std::string_view storage = "storage";
inline constexpr std::string_view too_fast = "too_fast";
inline constexpr std::string_view unsupported = "unsupported";

// Notices only.
inline constexpr std::string_view approval = "approval";
inline constexpr std::string_view declined = "declined";
inline constexpr std::string_view new_password = "new_password";
inline constexpr std::string_view shutdown = "shutdown";
inline constexpr std::string_view storage_restored = "storage_restored";

}  // namespace parlor::code
