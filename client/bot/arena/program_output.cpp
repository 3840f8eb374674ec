#include "client/bot/arena/program_output.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <vector>

#include "protocol/text.hpp"

namespace parlor::arena {

void ProgramOutput::add(std::string_view bytes) {
  written_ += bytes.size();
  const std::string_view first = bytes.substr(0, kept_at_each_end - start_.size());
  start_ += first;
  end_ += bytes.substr(first.size());
  if (end_.size() > kept_at_each_end) end_.erase(0, end_.size() - kept_at_each_end);
}

std::string ProgramOutput::text() const {
  const std::size_t dropped = written_ - start_.size() - end_.size();
  if (dropped == 0) return start_ + end_;
  return std::format("{}\n[{} bytes left out]\n{}", start_, dropped, end_);
}

std::string ProgramOutput::last_lines() const {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t widest = 200;
  const std::string all = text();
  std::vector<std::string_view> lines;
  for (const auto line : all | std::views::split('\n')) {
    if (!trimmed(std::string_view(line)).empty()) lines.emplace_back(line);
  }
  std::string shown;
  for (auto line : lines | std::views::drop(lines.size() - std::min(lines.size(), most_lines))) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::string part(line.substr(0, widest));
    std::ranges::replace(part, '\t', ' ');
    shown += std::format("\n  {}{}", printable(part), line.size() > widest ? "..." : "");
  }
  return shown;
}

}  // namespace parlor::arena
