// People's text: what may be a name or a chat line, and how to show text that nobody checked.
#pragma once

#include <string>
#include <string_view>

namespace parlor {

// Each returns the text without the spaces around it, or throws a Refusal that says what is wrong.
std::string checked_name(std::string_view name);
std::string checked_chat(std::string_view text);

// Shortens the name if it must, to stay within the limit.
std::string name_with_ending(std::string_view name, std::string_view ending);

// Equal for names that are the same but for letter case or the way an accent is encoded.
// The digests of stored saves depend on it, so it must not change.
std::string fold_case(std::string_view name);
// With one space for each run of white space of any kind, and none at either end.
std::string single_spaced(std::string_view text);
// Equal for names that are one name: the same once folded and single-spaced.
std::string name_key(std::string_view name);

// Safe for one line of a terminal or log: controls, direction overrides and bad UTF-8 become '?'.
std::string printable(std::string_view text);

// Throws a Refusal that names the first line of a file's text that is not UTF-8.
void require_utf8(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string ascii_lower(std::string_view text);

}  // namespace parlor
