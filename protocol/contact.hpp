// How programs on the same machine reach the server that has a data directory.
#pragma once

#include <filesystem>
#include <optional>

#include "protocol/address.hpp"

namespace parlor {

// The server leaves this in its data directory, readable by its owner alone.
struct Contact {
  Address address;
  std::string pass;  // Accepted in place of the password until the server stops.
  std::string fingerprint{};

  static void fields(auto& f, auto& m) {
    f("host", m.address.host);
    f("port", m.address.port);
    f("pass", m.pass);
    f.optional("fingerprint", m.fingerprint);
  }
};

void write_contact(const std::filesystem::path& data_dir, const Contact& contact);
void remove_contact(const std::filesystem::path& data_dir);
// A server that was killed leaves its contact behind, so it may not answer.
std::optional<Contact> read_contact(const std::filesystem::path& data_dir);

}  // namespace parlor
