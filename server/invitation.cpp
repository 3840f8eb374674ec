#include "server/invitation.hpp"

#include <format>

#include "platform/system.hpp"
#include "protocol/invitation.hpp"
#include "server/people/web_entry.hpp"

namespace parlor::server {

std::vector<Address> addresses_for_friends(const Acceptor& acceptor) {
  const Address address = acceptor.address();
  std::vector<Address> all;
  for (const auto& interface : platform::interfaces()) {
    const bool same_kind = acceptor.ip().is_v6() || !interface.address.contains(':');
    const bool served =
        acceptor.ip().is_unspecified() ? same_kind : interface.address == address.host;
    if (served && !interface.loopback) all.push_back({interface.address, address.port});
  }
  return all;
}

std::string terminal_invitation(const Acceptor& acceptor, const Settings& settings) {
  if (acceptor.ip().is_loopback()) {
    return "Only this machine can join:\n  parlor --connect " + acceptor.address().short_text() +
           "\n";
  }
  std::string commands;
  for (const Address& address : addresses_for_friends(acceptor))
    commands += "  parlor --connect " + address.short_text() + "\n";
  if (commands.empty()) return "This machine has no network address yet.\n";
  return std::format("Friends choose Join and pick \"{}\", or run:\n{}", settings.name, commands);
}

std::string web_invitation(const Acceptor& acceptor, const Settings& settings,
                           const std::string& fingerprint, bool on_terminal) {
  reply::WebEntry entry = web_entry(settings, fingerprint);
  const auto addresses = addresses_for_friends(acceptor);
  if (addresses.empty()) {  // No phone could follow a code.
    return std::format("A browser on this machine opens {0}\nThe big screen is at {0}/screen\n",
                       web_address(entry, acceptor.address().from_this_machine()));
  }
  if (!on_terminal) entry.secret.clear();

  std::string text = "Browsers open " + web_address(entry, addresses.front()) + ", or scan this" +
                     (settings.password.empty() ? ""
                      : on_terminal             ? " and need no password"
                                                : " and type the password") +
                     ":\n";
  // Black on white whatever the terminal's own colours. Without colours, most text is light.
  for (const std::string& line : QrCode(web_link(entry, addresses.front())).lines(on_terminal))
    text += on_terminal ? "\033[38;5;16;48;5;231m" + line + "\033[0m\n" : line + "\n";
  return text + std::format("For a television, the big screen is at {}/screen\n",
                            web_address(entry, addresses.front()));
}

}  // namespace parlor::server
