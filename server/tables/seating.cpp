#include "server/tables/seating.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace parlor::server {

const Member* Seating::find(const std::string& token) const {
  if (token.empty()) return nullptr;
  const auto found = std::ranges::find(seats, token, &Member::token);
  if (found != seats.end()) return &*found;
  return watching_host.token == token ? &watching_host : nullptr;
}

std::optional<Seat> Seating::seat_of(const Member& member) const {
  if (&member == &watching_host) return std::nullopt;
  return static_cast<Seat>(&member - seats.data());
}

std::vector<reply::SeatInfo> Seating::infos() const {
  std::vector<reply::SeatInfo> all(seats.size());
  std::ranges::transform(seats, all.begin(), &Member::info);
  return all;
}

std::string Seating::names(Seats which) const {
  std::string names;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (which.contains(seat)) names += (names.empty() ? "" : ", ") + seats[seat].info.name;
  }
  return names;
}

bool Seating::has_name(const std::string& name) const {
  return std::ranges::any_of(seats, [key = name_key(name)](const Member& member) {
    return name_key(member.info.name) == key;
  });
}

std::string Seating::token_of(const std::string& name) const {
  const auto is_theirs = [key = name_key(name)](const Member& member) {
    return member.is_client() && name_key(member.info.name) == key;
  };
  const auto found = std::ranges::find_if(seats, is_theirs);
  return found != seats.end() ? found->token : is_theirs(watching_host) ? watching_host.token : "";
}

const Member* Seating::host(bool deputise) const {
  if (hostless) return nullptr;
  const Member* rightful = find(host_token);
  if (rightful != nullptr && (rightful->session != nullptr || !deputise)) return rightful;
  const Member* bot = nullptr;
  for (const Member& member : seats) {
    if (!member.is_client() || member.is_away()) continue;
    if (!member.info.bot) return &member;
    if (bot == nullptr) bot = &member;
  }
  return rightful != nullptr ? rightful : bot;
}

void Seating::settle_host() {
  if (hostless || find(host_token) != nullptr) return;
  host_token.clear();
  for (const bool must_be_here : {true, false}) {
    for (const Member& member : seats) {
      if (!member.is_client() || member.info.bot || (must_be_here && member.is_away())) continue;
      host_token = member.token;
      return;
    }
  }
}

int Seating::spectators() const {
  return static_cast<int>(std::ranges::count(watchers, false, &Session::is_screen));
}

bool Seating::at_one_device() const {
  if (hostless) return false;
  const Member* first = nullptr;
  for (const Member& member : seats) {
    if (!member.is_client() || member.info.bot) continue;
    if (first == nullptr) {
      first = &member;
    } else if (first->is_away() || member.is_away() || member.session->key.empty() ||
               member.session->key != first->session->key) {
      return false;
    }
  }
  return true;
}

Seats Seating::hurried() const {
  const Seats playing = where([](const Member& member) {
    return member.info.presence != Presence::left && !member.is_out;
  });
  return playing.size() >= 3 ? where(&Member::shows_as_away) : Seats();
}

bool Seating::attended() const {
  const Seats clients = where(&Member::plays_on);
  return clients.empty() ? plays_itself_out() || !watchers.empty()
                         : clients != where(&Member::is_missed);
}

bool Seating::plays_itself_out() const {
  const auto has_a_place_at_stake = [](const Member& one) {
    return one.is_out && !one.is_server_bot();
  };
  return hostless || std::ranges::any_of(seats, has_a_place_at_stake);
}

bool Seating::awaited() const {
  return watching_host.is_client() || !where(&Member::is_client).empty();
}

}  // namespace parlor::server
