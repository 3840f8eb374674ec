// Who is at a table: players, spectators, and which of them is host.
#pragma once

#include "protocol/server_messages.hpp"
#include "server/people/session.hpp"

namespace parlor::server {

// Somebody whose token brings them back to the table.
struct Member {
  reply::SeatInfo info;  // `here` whether or not they are connected.
  std::string token{};   // Empty unless `here`.
  Session* session = nullptr;
  TimePoint away_since{};

  bool is_ours() const { return info.level.has_value(); }  // A bot that the server runs.
  bool is_guest() const { return !token.empty() && !is_ours(); }
  bool is_away() const { return is_guest() && session == nullptr; }
  bool is_free() const {
    return info.presence == Presence::open || info.presence == Presence::reserved;
  }

  static void fields(auto& f, auto& m) {
    json::flatten(f, m.info);
    f("token", m.token);
  }
};

struct Seating {
  std::vector<Member> seats;
  Member patron;      // Whoever opened the table to watch it, if anyone did.
  std::string owner;  // The token of the host, who may be away.
  std::vector<Session*> watchers;

  // The seats, then the patron.
  void for_each_member(auto visit) {
    for (Member& member : seats) visit(member);
    visit(patron);
  }
  void for_each_session(auto visit) const {
    for (const Member& member : seats) {
      if (member.session != nullptr) visit(*member.session);
    }
    for (Session* watcher : watchers) visit(*watcher);
  }

  const Member* find(const std::string& token) const;
  Member* find(const std::string& token) {
    return const_cast<Member*>(std::as_const(*this).find(token));
  }
  std::optional<Seat> seat_of(const Member& member) const;
  bool has_name(const std::string& name) const;
  int free_seats() const;

  // Each throws a Refusal if there is none.
  Seat seat_for(const Session& session, std::optional<Seat> wanted) const;
  Seat seat_for_our_bot(std::optional<Seat> wanted) const;
  // The seat that a loaded game keeps for this name.
  std::optional<Seat> reserved_for(const std::string& name) const;

  // The owner, or if they are away and `deputise`, another who is here.
  const Member* host(bool deputise) const;
  // Finds an owner if there is none.
  void settle_owner();

  // Whether the game has anybody to be played for right now.
  bool attended() const;
  // Whether anybody holds a place that they could come back to.
  bool awaited() const;

  static void fields(auto& f, auto& m) {
    f("seats", m.seats, one_a_seat);
    f("patron", m.patron);
    f("owner", m.owner);
  }

 private:
  Seat first_free(std::optional<Seat> wanted, auto suits) const;
};

}  // namespace parlor::server
