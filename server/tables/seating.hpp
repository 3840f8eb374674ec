// Who is at a table: players, spectators, and which of them is host.
#pragma once

#include "protocol/server_messages.hpp"
#include "server/people/session.hpp"

namespace parlor::server {

// Somebody whose token brings them back to the table, or a seat that is still to be taken.
struct Member {
  reply::SeatInfo info;  // `here` whether or not they are connected.
  std::string token{};   // Empty unless `here`.
  // For a reserved seat: the token of the one it is for, if they have one at another table.
  std::optional<std::string> expected_token{};
  int wins = 0;  // In the earlier games of a run of rematches.
  Session* session = nullptr;
  TimePoint away_since{};
  bool has_failed = false;  // A server bot that cannot be started.
  bool is_out = false;      // Has lost while the game goes on, so nothing waits for them.
  TokenBucket<1, 60'000> pauses{};

  bool is_server_bot() const { return info.level.has_value(); }
  // A person or an outside bot.
  bool is_client() const { return !token.empty() && !is_server_bot(); }
  bool is_away() const { return is_client() && session == nullptr; }
  bool plays_on() const { return is_client() && !is_out; }
  bool is_missed() const { return is_away() && !is_out; }
  bool shows_as_away() const { return is_away() || has_failed; }
  bool is_reserved() const { return info.presence == Presence::reserved; }
  bool is_free() const { return info.presence == Presence::open || is_reserved(); }

  static void fields(auto& f, auto& m) {
    json::flatten(f, m.info);
    f("token", m.token);
    f.optional("expected", m.expected_token);
    f.optional("wins", m.wins);
  }
};

struct Seating {
  std::vector<Member> seats;
  Member watching_host{};    // Whoever opened the table to watch it, if anyone did.
  std::string host_token{};  // They may be away.
  bool hostless = false;     // Nobody may start, end or save it.
  std::vector<Session*> watchers{};

  void for_each_member(auto visit) {
    for (Member& member : seats) visit(member);
    visit(watching_host);
  }
  void for_each_session(auto visit) const {
    for (const Member& member : seats) {
      if (member.session != nullptr) visit(*member.session);
    }
    for (Session* watcher : watchers) visit(*watcher);
  }
  Seats where(auto holds) const {
    Seats found;
    for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
      if (std::invoke(holds, seats[seat])) found.add(seat);
    }
    return found;
  }

  const Member* find(const std::string& token) const;
  Member* find(const std::string& token) {
    return const_cast<Member*>(std::as_const(*this).find(token));
  }
  std::optional<Seat> seat_of(const Member& member) const;
  std::vector<reply::SeatInfo> infos() const;
  // As in "Ada, Bob".
  std::string names(Seats which) const;
  bool has_name(const std::string& name) const;
  // Of the client who has a place under this name, or empty.
  std::string token_of(const std::string& name) const;
  // Without the big screens.
  int spectators() const;
  int free_seats() const { return where(&Member::is_free).size(); }

  // The host, or if they are away and `deputise`, another who is here.
  const Member* host(bool deputise) const;
  // Finds a host if there is none.
  void settle_host();

  // Whether all the people who still have a seat are at one keyboard, with nobody waiting for them.
  bool at_one_device() const;
  // With three or more still playing, those who are away must not hold the others up.
  Seats hurried() const;
  // Whether the game has anybody to be played for right now.
  bool attended() const;
  // Whether its bots go on alone, because somebody is owed the result.
  bool plays_itself_out() const;
  // Whether anybody holds a place that they could come back to.
  bool awaited() const;

  // The keys are stored.
  static void fields(auto& f, auto& m) {
    f("seats", m.seats, one_a_seat);
    f("patron", m.watching_host);
    f("owner", m.host_token);
    f.optional("hostless", m.hostless);
  }
};

}  // namespace parlor::server
