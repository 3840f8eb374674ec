#include "server/tables/table_bots.hpp"

#include "protocol/codes.hpp"

namespace parlor::server {

void TableBots::hire(Member& member) {
  if (quota_ && quota_->bots >= (services_.settings.max_bots + 3) / 4) {
    throw Refusal(code::limit, "Your machine has all the bots that it may. Finish a game first.");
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

Member new_bot(Level level, const Seating& seating) {
  std::string name = std::string(json::word_for(level)) + " bot";
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  std::string unique = name;
  for (int number = 2; seating.has_name(unique); ++number) {
    unique = name + " " + std::to_string(number);
  }
  return {{Presence::reserved, unique, true, level}};
}

}  // namespace parlor::server
