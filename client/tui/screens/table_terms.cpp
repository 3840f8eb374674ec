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

Field turn_clock_field(std::string_view advice) {
  return {.label = "Clock",
          .choices = {"seconds a turn", "Relaxed: no clock"},
          .input = TextField(std::to_string(rounded(TableOptions{}.turn_seconds)), 4),
          .help = std::format("{} A clock under {} seconds makes a game unranked.", advice,
                              TableOptions::shortest_ranked_turn)};
}

int read_turn_seconds(const Field& field) {
  if (!field.shown || !field.input_shown) return 0;
  constexpr Range allowed = TableOptions::turn_seconds_range;
  return field.number(allowed,
                      std::format("Give from {} to {} seconds.", allowed.min, allowed.max));
}

}  // namespace parlor::tui
