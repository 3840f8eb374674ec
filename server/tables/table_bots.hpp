// The server's bots at one table, which count against the machine that opened it.
#pragma once

#include <map>

#include "server/services.hpp"
#include "server/tables/seating.hpp"

namespace parlor::server {

class TableBots {
 public:
  TableBots(const Services& services, std::shared_ptr<AddressQuota> quota)
      : services_(services), quota_(std::move(quota)) {}

  // Starts the bot that `member` describes, giving it a token unless it has one. Throws a Refusal.
  void hire(Member& member);
  void dismiss(const Member& member);
  // Whether `member` is a server bot that still has a part in the game, but is not hired.
  bool lacks(const Member& member) const {
    return member.is_server_bot() && member.info.presence != Presence::left &&
           !hired_.contains(member.token);
  }

 private:
  const Services& services_;
  std::shared_ptr<AddressQuota> quota_;
  std::map<std::string, QuotaUse<&AddressQuota::bots>> hired_;  // By token.
};

// A seat for a bot of this level, under a name that is not taken.
Member new_bot(Level level, const std::function<bool(const std::string&)>& is_taken);
// As in "Hard bot".
std::string bot_name(Level level);

}  // namespace parlor::server
