// Who is banned or muted: a device by its key, or by address whoever has none.
#pragma once

#include "server/people/session.hpp"

namespace parlor::server {

class Database;

class Sanctions {
 public:
  struct Entry {
    std::string who;   // A key or an address.
    std::string name;  // What they were called at the time.
  };

  // `kind` is "ban" or "mute".
  Sanctions(Database& database, std::string kind);

  // Never to the server's owner or its bots.
  bool applies_to(const Session& session) const;
  void add(const Entry& entry);
  // Lifts all with this name, key or address, and says whether there were any.
  bool lift(const std::string& name_or_who);
  // Oldest first.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  Database& database_;
  std::string kind_;
  std::vector<Entry> entries_;
};

}  // namespace parlor::server
