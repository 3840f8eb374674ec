#include "server/people/sanctions.hpp"

#include "protocol/text.hpp"
#include "server/store/database.hpp"

namespace parlor::server {

Sanctions::Sanctions(Database& database, std::string kind)
    : database_(database), kind_(std::move(kind)) {
  database_.query(
      "SELECT who, name FROM sanctions WHERE kind = ? ORDER BY rowid",
      [&](SQLite::Statement& row) {
        entries_.push_back({row.getColumn(0).getString(), row.getColumn(1).getString()});
      },
      kind_);
}

bool Sanctions::applies_to(const Session& session) const {
  return !session.is_owner && !session.is_server_bot &&
         std::ranges::count(entries_, session.key_or_address(), &Entry::who) > 0;
}

void Sanctions::add(const Entry& entry) {
  if (std::ranges::count(entries_, entry.who, &Entry::who) > 0) return;
  entries_.push_back(entry);
  database_.write("INSERT INTO sanctions VALUES (?, ?, ?)", kind_, entry.who, entry.name);
  database_.make_durable();
}

bool Sanctions::lift(const std::string& name_or_who) {
  return std::erase_if(entries_, [&](const Entry& entry) {
           if (entry.who != name_or_who && name_key(entry.name) != name_key(name_or_who))
             return false;
           database_.write("DELETE FROM sanctions WHERE kind = ? AND who = ?", kind_, entry.who);
           return true;
         }) > 0;
}

}  // namespace parlor::server
