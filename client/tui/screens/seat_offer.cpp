// The way back to a seat that an earlier run was holding.
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/dialog.hpp"

namespace parlor::tui {
namespace {

SessionPtr come_back(App& app, const Ticket& ticket) {
  auto session = std::make_shared<Session>(app.network(), ticket.venue, ticket.people.front());
  for (std::size_t guest = 1; guest < ticket.people.size(); ++guest)
    session->add_person(ticket.people[guest]);
  return session;
}

void take_seat_again(App& app, const Ticket& ticket) {
  try {
    const SessionPtr session = come_back(app, ticket);
    if (!ticket.venue.is_private()) open_lobby(app, session);
    open_table(app, session, {});
  } catch (const std::runtime_error&) {
    app.profile().set_aside();
    throw;
  }
}

}  // namespace

void offer_seat(App& app, const std::function<void()>& otherwise) {
  const auto ticket = app.profile().claim();
  if (!ticket) return otherwise();
  std::vector<std::string> names;
  for (const Identity& person : ticket->people) names.push_back(person.name);
  const std::string place =
      ticket->venue.is_ours() ? "on this machine" : "at " + ticket->venue.address.short_text();
  const auto later = [&app, otherwise] {
    app.profile().set_aside();
    otherwise();
  };
  const auto give_up = [&app, ticket, otherwise] {
    app.profile().hold(std::nullopt);
    open_table(app, come_back(app, *ticket), {.only_to_leave = true}, otherwise);
  };
  ask(app,
      Dialog{"Take your seat again?",
             "A game of " + ticket->game + " " + place + " is waiting for " + listed(names) + ".",
             {{"Rejoin", U'y', [&app, ticket] { take_seat_again(app, *ticket); }},
              {"Not now", U'n', later},
              {"Give it up", U'g', give_up}},
             colour::accent,
             later});
}

}  // namespace parlor::tui
