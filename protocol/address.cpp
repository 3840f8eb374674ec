#include "protocol/address.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <vector>

#include "protocol/codes.hpp"
#include "protocol/text.hpp"

namespace parlor {
namespace {

std::vector<std::string_view> parts_between_dots(std::string_view host) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= host.size(); start += parts.back().size() + 1)
    parts.push_back(host.substr(start, host.find('.', start) - start));
  return parts;
}

bool could_be_number(std::string_view part) {
  const bool hex = part.starts_with("0x") || part.starts_with("0X");
  return part.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789", hex ? 2 : 0) ==
         std::string_view::npos;
}

}  // namespace

std::string unambiguous_host(std::string_view host) {
  const auto parts = parts_between_dots(host);
  if (!std::ranges::all_of(parts, could_be_number)) return std::string(host);
  std::string decimal;
  for (const std::string_view part : parts) {
    std::uint8_t number = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
    if (parts.size() != 4 || error != std::errc() || end != part.data() + part.size()) {
      throw Refusal(code::bad_options,
                    "\"" + std::string(host) +
                        "\" is not an address: write four numbers from 0 to 255, such as "
                        "192.168.1.20.");
    }
    decimal += (decimal.empty() ? "" : ".") + std::to_string(number);
  }
  return decimal;
}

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
  return {unambiguous_host(host), port};
}

std::string Address::text() const {
  const bool ipv6 = host.contains(':');
  return (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Address Address::from_this_machine() const {
  return host == "::" || host == "0.0.0.0" ? Address{"127.0.0.1", port} : *this;
}

}  // namespace parlor
