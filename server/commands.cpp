#include "server/commands.hpp"

#include "server/command_form.hpp"
#include "server/new_password.hpp"
#include "server/owner_link.hpp"
#include "server/reports.hpp"
#include "server/tournament_command.hpp"

namespace parlor::server {
namespace {

using Form = CommandForm<AdminAction>;

constexpr std::string_view name_or_address = "one name or address. Quote a name that has spaces";
constexpr std::string_view one_name = "one name. Quote a name that has spaces";
constexpr std::string_view result_number = "one result's number, which games NAME shows";
constexpr auto forms = std::to_array<Form>({
    {"run"},
    {"status"},
    {"tournament"},
    {"who", AdminAction::list},
    {"mute", AdminAction::mute, {1, 1}, name_or_address},
    {"unmute", AdminAction::unmute, {1, 1}, name_or_address},
    {"kick", AdminAction::kick, {1, 1}, one_name},
    {"ban", AdminAction::ban, {1, 1}, name_or_address},
    {"unban", AdminAction::unban, {1, 1}, name_or_address},
    {"approve", AdminAction::approve, {1, 2}, "a name, and the device's tag if several ask"},
    {"release", AdminAction::release, {1, 1}, one_name},
    {"rename", AdminAction::rename, {2, 2}, "the old name and the new. Quote one that has spaces"},
    {"games", {}, {1, 1}, one_name},
    {"strike", AdminAction::strike, {1, 1}, result_number},
    {"unstrike", AdminAction::unstrike, {1, 1}, result_number},
    {"password", AdminAction::password, {0, 0}, "the new password on standard input"},
    {"no-password", AdminAction::password},
});

const Form& form_of(const Subcommand& command) {
  return *std::ranges::find(forms, command.name, &Form::name);
}

reply::Roster whole_roster(OwnerLink& link) {
  auto roster = link.ask<reply::Roster>(request::Admin{{0, max_page}});
  for (int offset = max_page; offset < roster.total; offset += max_page) {
    const auto page = link.ask<reply::Roster>(request::Admin{{offset, max_page}});
    roster.rows.insert(roster.rows.end(), page.rows.begin(), page.rows.end());
  }
  return roster;
}

}  // namespace

void declare(platform::CommandLine& line, Subcommand& command) {
  std::vector<std::string> names;
  names.reserve(forms.size());
  for (const Form& form : forms) names.emplace_back(form.name);
  line.choice("command", "COMMAND", command.name, names, "What to do");
  line.list("operands", "NAME", command.operands, "Whom it is done to, as in the examples");
}

std::optional<std::string> mistake_in(const Subcommand& command) {
  if (command.name == "tournament") return mistake_in_tournament(command.operands);
  const Form& form = form_of(command);
  if (form.fits(command.operands.size())) return std::nullopt;
  return form.usage();
}

void carry_out(const Subcommand& command, const std::string& data_dir) {
  OwnerLink link(data_dir);
  if (command.name == "tournament") return run_tournament_command(command.operands, link);
  const auto action = form_of(command).action;
  if (command.name == "games") {
    for (const AnyGame& game : all_games) {
      print_games(link.ask<reply::Player>(request::Player{command.operands[0], game}));
    }
    return;
  }
  if (!action) return print_status(link.ask<reply::Status>(request::Status{}), link.contact());
  if (action == AdminAction::list) return print_roster(whole_roster(link));

  request::Admin request{{0, 0}, *action};
  if (!command.operands.empty()) request.name = command.operands[0];
  if (command.operands.size() > 1) request.value = command.operands[1];
  if (action == AdminAction::strike || action == AdminAction::unstrike) {
    request.value = std::exchange(request.name, "");
  }
  if (command.name == "password") request.value = read_new_password();
  print_sentence(link.ask<reply::Roster>(request).done);
}

}  // namespace parlor::server
