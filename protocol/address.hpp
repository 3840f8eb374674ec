#pragma once

#include <string>
#include <string_view>

#include "protocol/limits.hpp"

namespace parlor {

struct Address {
  std::string host;
  int port = default_port;

  // HOST, HOST:PORT, a bare IPv6 address or [IPV6]:PORT. Throws a Refusal.
  static Address parse(std::string_view text);
  // HOST:PORT, which `parse` reads back.
  std::string text() const;
  // What a person has to type: the same without the default port.
  std::string short_text() const { return port == default_port ? host : text(); }
  // Where to reach, from the same machine, a server that listens here.
  Address from_this_machine() const;

  bool operator==(const Address&) const = default;
};

// Resolvers read 010 as octal, and make an address of 1.2.3 or 0x7f. So this gives an IPv4 address
// without leading zeros, and throws a Refusal for any other host that is all numbers.
std::string unambiguous_host(std::string_view host);

// The first line of a server's output is this and its address.
inline constexpr std::string_view listening_prefix = "listening on ";

}  // namespace parlor
