#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parlor {

// Cuts a stream of bytes into lines. It copies only a line that spans two reads.
class LineSplitter {
 public:
  explicit LineSplitter(std::size_t max_line) : max_line_(max_line) {}

  // Takes the next line off the front of `bytes`, skipping blank ones, or keeps what is left of
  // them for the next call. The line lasts until then. Throws a Refusal if it is too long.
  std::optional<std::string_view> next(std::string_view& bytes);

 private:
  std::size_t max_line_;
  std::string partial_;
  bool partial_was_taken_ = false;
};

}  // namespace parlor
