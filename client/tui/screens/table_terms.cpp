#include "client/tui/screens/table_terms.hpp"

#include <format>

#include "client/tui/widgets/chrome.hpp"

namespace parlor::tui {

std::string clock_text(double turn_seconds) {
  return turn_seconds == 0 ? "none" : std::format("{:g} s", turn_seconds);
}

std::string terms_text(const std::string& rules, std::optional<double> turn_seconds,
                       std::optional<double> pace) {
  std::string text = rules;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (turn_seconds) add(*turn_seconds == 0 ? "no clock" : clock_text(*turn_seconds) + " a turn");
  if (pace && *pace != 1)
    add(*pace == 0 ? "no animation" : *pace < 1 ? "fast animation" : "slow animation");
  return capitalised(text);
}

}  // namespace parlor::tui
