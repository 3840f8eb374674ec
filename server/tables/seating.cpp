#include "server/tables/seating.hpp"

#include <algorithm>

#include "protocol/codes.hpp"
#include "protocol/text.hpp"

namespace parlor::server {

const Member* Seating::find(const std::string& token) const {
  if (token.empty()) return nullptr;
  const auto found = std::ranges::find(seats, token, &Member::token);
  if (found != seats.end()) return &*found;
  return patron.token == token ? &patron : nullptr;
}

std::optional<Seat> Seating::seat_of(const Member& member) const {
  if (&member == &patron) return std::nullopt;
  return static_cast<Seat>(&member - seats.data());
}

bool Seating::has_name(const std::string& name) const {
  return std::ranges::any_of(seats, [key = name_key(name)](const Member& member) {
    return name_key(member.info.name) == key;
  });
}

int Seating::free_seats() const {
  return static_cast<int>(std::ranges::count_if(seats, &Member::is_free));
}

std::optional<Seat> Seating::reserved_for(const std::string& name) const {
  for (const Member& member : seats) {
    if (member.info.presence == Presence::reserved &&
        name_key(member.info.name) == name_key(name)) {
      return seat_of(member);
    }
  }
  return std::nullopt;
}

Seat Seating::first_free(std::optional<Seat> wanted, auto suits) const {
  if (free_seats() == 0) throw Refusal(code::no_seat, "That table is full. You can watch it.");
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (wanted.value_or(seat) == seat && seats[seat].is_free() && suits(seats[seat])) return seat;
  }
  if (wanted) throw Refusal(code::no_seat, "That seat is not free.");
  std::string names;
  for (const Member& member : seats) {
    if (member.is_free()) names += (names.empty() ? "" : ", ") + member.info.name;
  }
  throw Refusal(code::no_seat, "This saved game keeps its seats for " + names +
                                   ". Come back under that name, or watch.");
}

Seat Seating::seat_for(const Session& session, std::optional<Seat> wanted) const {
  if (const auto own = reserved_for(session.name)) return *own;
  const Seat seat = first_free(wanted, [&](const Member& member) {
    return member.info.presence == Presence::open || (member.info.bot && session.bot);
  });
  if (has_name(session.name)) {
    throw Refusal(code::name_taken, "Somebody called " + session.name +
                                        " has a seat at that table. Use their token, or another "
                                        "name.");
  }
  return seat;
}

Seat Seating::seat_for_our_bot(std::optional<Seat> wanted) const {
  return first_free(wanted, [](const Member&) { return true; });
}

const Member* Seating::host(bool deputise) const {
  const Member* rightful = find(owner);
  if (rightful != nullptr && (rightful->session != nullptr || !deputise)) return rightful;
  const Member* bot = nullptr;
  for (const Member& member : seats) {
    if (!member.is_guest() || member.is_away()) continue;
    if (!member.info.bot) return &member;
    if (bot == nullptr) bot = &member;
  }
  return rightful != nullptr ? rightful : bot;
}

void Seating::settle_owner() {
  if (find(owner) != nullptr) return;
  owner.clear();
  for (const bool must_be_here : {true, false}) {
    for (const Member& member : seats) {
      if (!member.is_guest() || member.info.bot || (must_be_here && member.is_away())) continue;
      owner = member.token;
      return;
    }
  }
}

bool Seating::attended() const {
  if (!std::ranges::any_of(seats, &Member::is_guest)) return !watchers.empty();
  return std::ranges::any_of(seats,
                             [](const Member& one) { return one.is_guest() && !one.is_away(); });
}

bool Seating::awaited() const {
  return patron.is_guest() || std::ranges::any_of(seats, &Member::is_guest);
}

}  // namespace parlor::server
