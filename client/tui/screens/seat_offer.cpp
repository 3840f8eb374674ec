// The way back to a seat that an earlier run was holding.
#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"

namespace parlor::tui {
namespace {

VisitPtr come_back(App& app, const RememberedSeats& remembered) {
  auto visit = std::make_shared<ServerVisit>(app.network(), app.profile(),
                                             app.profile().with_latest_password(remembered.access),
                                             remembered.people.front());
  for (std::size_t guest = 1; guest < remembered.people.size(); ++guest)
    visit->add_person(remembered.people[guest]);
  return visit;
}

void take_seat_again(App& app, const RememberedSeats& remembered) {
  try {
    const VisitPtr visit = come_back(app, remembered);
    visit->tournament().is_remembered = remembered.is_tournament;
    if (!remembered.access.is_private()) open_lobby(app, visit);
    if (!remembered.is_tournament) open_table(app, visit, {});
  } catch (const std::runtime_error&) {
    app.profile().set_aside();
    throw;
  }
}

}  // namespace

void offer_seat(App& app, const std::function<void()>& otherwise) {
  const auto remembered = app.profile().claim();
  if (!remembered) return otherwise();
  std::vector<std::string> names;
  for (const Identity& person : remembered->people) names.push_back(person.name);
  const std::string place = remembered->access.local
                                ? "on this machine"
                                : "at " + remembered->access.address.short_text();
  const auto later = [&app, otherwise] {
    app.profile().set_aside();
    otherwise();
  };
  const auto give_up = [&app, remembered, otherwise] {
    app.profile().hold(std::nullopt);
    open_table(app, come_back(app, *remembered),
               {.only_to_leave = true, .match = remembered->match}, otherwise);
  };
  if (remembered->is_tournament) {
    const auto go_back = [&app, remembered] { take_seat_again(app, *remembered); };
    const auto forget = [&app, otherwise] {
      app.profile().hold(std::nullopt);
      otherwise();
    };
    return ask(app,
               Dialog{"Go back to the tournament?",
                      std::format("{} was in a {} {}.", listed(names), remembered->game, place),
                      {{"Go back", U'y', go_back},
                       {"Not now", U'n', later},
                       {"Do not ask again", U'd', forget}},
                      colour::accent,
                      later});
  }
  ask(app, Dialog{"Take your seat again?",
                  "A game of " + remembered->game + " " + place + " is waiting for " +
                      listed(names) + ".",
                  {{"Rejoin", U'y', [&app, remembered] { take_seat_again(app, *remembered); }},
                   {"Not now", U'n', later},
                   final_button("Give it up", give_up)},
                  colour::accent,
                  later});
}

}  // namespace parlor::tui
