// What the client remembers from one run to the next: a name, and any seat that it was holding.
#pragma once

#include <vector>

#include "platform/files.hpp"
#include "protocol/address.hpp"

namespace parlor::tui {

// A server, and how we come to it.
struct ServerAccess {
  Address address{};  // If we are hosting, its port is the one that guests use.
  std::string password{};
  bool local = false;  // It is the server of the user's own data directory.
  bool open_to_lan = false;
  std::string lan_name{};

  bool is_private() const { return local && !open_to_lan; }
  bool operator==(const ServerAccess&) const = default;
};

struct Identity {
  std::string name{};
  std::string token{};

  bool operator==(const Identity&) const = default;
};

// All that it takes to get back to a table.
struct RememberedSeats {
  ServerAccess access{};
  std::string game{};  // Its title.
  std::vector<Identity> people{};

  bool operator==(const RememberedSeats&) const = default;
};

// Remembering is a courtesy, so a folder that cannot be read or written is no error.
class Profile {
 public:
  // With no folder, nothing outlasts the object.
  explicit Profile(std::optional<platform::Path> folder = std::nullopt);

  const std::string& name() const { return name_; }
  // Throws a Refusal if it is not fit to be a name.
  void rename(std::string_view name);

  // Keeps this on disk in place of our last one, under a lock that only our exit releases.
  void hold(const std::optional<RememberedSeats>& remembered);
  // Leaves the seats that we hold for a later run.
  void set_aside();
  // Takes over seats that no running client holds.
  std::optional<RememberedSeats> claim();

 private:
  enum class Slot : std::uint8_t { empty, used };
  bool lock_slot(Slot wanted);

  std::optional<platform::Path> folder_;
  std::string name_;
  std::optional<RememberedSeats> held_;
  platform::Path slot_path_;
  platform::Descriptor lock_;
};

}  // namespace parlor::tui
