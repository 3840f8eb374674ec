#include "server/tables/table_bots.hpp"

#include "protocol/codes.hpp"

namespace parlor::server {

void TableBots::hire(Member& member) {
  const int share = (services_.settings.max_bots + 3) / 4;
  if (quota_ && share > 0 && quota_->bots >= share) {
    throw Refusal(code::limit, "One address may have " + std::to_string(share) +
                                   " of the server's bots at its tables, and that leaves too few "
                                   "for this one. Try again later.");
  }
  std::string token = member.token.empty() ? services_.new_token() : member.token;
  services_.bots.hire(token, member.info.level->known().value());
  hired_.try_emplace(token, quota_);
  member.token = std::move(token);
  member.info.presence = Presence::here;
}

void TableBots::dismiss(const Member& member) {
  if (hired_.erase(member.token) > 0) services_.bots.dismiss(member.token);
}

std::string bot_name(Level level) {
  std::string name = std::string(json::word_for(level)) + " bot";
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

Member new_bot(Level level, const std::function<bool(const std::string&)>& is_taken) {
  const std::string name = bot_name(level);
  std::string unique = name;
  for (int number = 2; is_taken(unique); ++number) {
    unique = name + " " + std::to_string(number);
  }
  return {{Presence::reserved, unique, true, level}};
}

}  // namespace parlor::server
