#include "protocol/address.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/codes.hpp"
#include "protocol/text.hpp"

namespace parlor {

Address Address::parse(std::string_view text) {
  std::string_view host = trimmed(text);
  const auto bad = [&](const char* why) {
    return Refusal(code::bad_options, "\"" + printable(text) + "\" is not an address: " + why);
  };

  int port = default_port;
  const bool bracketed = host.starts_with('[');
  if (bracketed ? !host.ends_with(']') : std::ranges::count(host, ':') == 1) {
    const std::string_view digits = host.substr(host.rfind(':') + 1);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (error != std::errc() || end != digits.data() + digits.size() || port < 1 || port > 65535) {
      throw bad("the port must be a number from 1 to 65535.");
    }
    host.remove_suffix(digits.size() + 1);
  }
  if (bracketed && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.find_first_of(" []/") != std::string_view::npos ||
      printable(host) != host) {
    throw bad("write HOST or HOST:PORT.");
  }
  return {std::string(host), port};
}

std::string Address::text() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Address Address::from_this_machine() const {
  return host == "::" || host == "0.0.0.0" ? Address{"127.0.0.1", port} : *this;
}

}  // namespace parlor
