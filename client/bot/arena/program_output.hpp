#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace parlor::arena {

// The start and the end of what a program wrote.
class ProgramOutput {
 public:
  static constexpr std::size_t kept_at_each_end = std::size_t{32} * 1024;

  void add(std::string_view bytes);

  std::size_t written() const { return written_; }
  // With a line in place of what was dropped.
  std::string text() const;
  // Safe for a terminal, and short. Each begins with a newline.
  std::string last_lines() const;

 private:
  std::string start_;
  std::string end_;
  std::size_t written_ = 0;
};

}  // namespace parlor::arena
