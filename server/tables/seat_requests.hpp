// What a client asks in order to get to a table, to play there, and to leave it.
// Each throws a Refusal, and has then changed nothing.
#pragma once

#include "server/saves/saved_games.hpp"
#include "server/tables/tables.hpp"

namespace parlor::server {

class SeatRequests {
 public:
  SeatRequests(const Services& services, Tables& tables, SavedGames& saves)
      : services_(services), tables_(tables), saves_(saves) {}

  void create(Session& session, const request::Create& request);
  void load(Session& session, const request::Load& request);
  void join(Session& session, const request::Join& request);
  void watch(Session& session, const request::Watch& request);
  void rematch(Session& session);
  // The session takes the first seat.
  Table& open(Session& session, TableSpec spec);

  void require_room_for_table(Session& session) const;
  Seat choose_seat(const TableRecord& record, const Session& session,
                   std::optional<Seat> wanted) const;

 private:
  Table& find(const Session& session, const std::string& code) const;
  std::optional<Seat> reserved_seat(const Seating& seating, const Session& session) const;
  Table& open_and_sit(Session& session, TableRecord record, std::optional<Seat> seat);
  void sit_at(Table& table, Session& session, std::optional<Seat> wanted) const;
  void watch_at(Table& table, Session& session) const;

  const Services& services_;
  Tables& tables_;
  SavedGames& saves_;
};

// A spectator may move on at any time, and a player after the result, or while they only wait for
// an opponent to turn up.
bool is_free_to_move(const Session& session);
Table& table_of(const Session& session);
void require_phase(const Table& table, Phase wanted);
// The first free seat that suits, or the wanted one.
Seat first_free_seat(const Seating& seating, std::optional<Seat> wanted, Seats suitable);

// A move, roll, undo or quit, in answer to the state `seq`.
void play(Session& session, Step::Kind kind, std::optional<int> seq, const json::Node& message);
void set_paused(Session& session, bool paused, TimePoint now);

}  // namespace parlor::server
