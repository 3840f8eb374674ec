#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace parlor {

// Why something that a person asked for was not done. The message tells them what to do.
class Refusal : public std::runtime_error {
 public:
  Refusal(std::string_view code, const std::string& message)
      : std::runtime_error(message), code_(code) {}

  std::string_view code() const { return code_; }

 private:
  std::string_view code_;  // One of the constants in `code`.
};

// The rules' own codes. protocol/codes.hpp has the rest.
namespace code {
inline constexpr std::string_view bad_options = "bad_options";
inline constexpr std::string_view illegal = "illegal";
inline constexpr std::string_view not_playing = "not_playing";
inline constexpr std::string_view not_your_turn = "not_your_turn";
}  // namespace code

}  // namespace parlor
