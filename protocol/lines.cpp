#include "protocol/lines.hpp"

#include <utility>

#include "protocol/codes.hpp"

namespace parlor {

std::optional<std::string_view> LineSplitter::next(std::string_view& bytes) {
  for (;;) {
    if (std::exchange(partial_was_taken_, false)) std::string().swap(partial_);

    const std::size_t end = bytes.find('\n');
    std::string_view line = bytes.substr(0, end);
    if (partial_.size() + line.size() > max_line_) {
      throw Refusal(code::limit,
                    "A line may be " + std::to_string(max_line_) + " bytes long at most.");
    }
    if (end == std::string_view::npos) {
      partial_ += std::exchange(bytes, {});
      return std::nullopt;
    }

    bytes.remove_prefix(end + 1);
    if (!partial_.empty()) {
      line = partial_ += line;
      partial_was_taken_ = true;
    }
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) return line;
  }
}

}  // namespace parlor
