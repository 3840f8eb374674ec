// The whole server but for its sockets: lines come in, and after flush() lines go out.
#pragma once

#include "server/people/administration.hpp"
#include "server/people/common_room.hpp"
#include "server/records/records.hpp"
#include "server/tables/invitations.hpp"

namespace parlor::server {

class Lobby {
 public:
  // Takes up whatever the store holds. `pass` is what the owner says in place of the password.
  Lobby(const Services& services, std::string pass);

  void receive(Session& session, std::string_view line);
  // Tells the client why, and closes its connection.
  void dismiss(Session& session, const Refusal& why, std::string_view request = {});
  // The connection has ended. `lost`: it died, rather than being closed.
  void disconnect(Session& session, bool lost);
  // A congested connection has sent all that was waiting.
  void drained(Session& session);

  // Commits to the store, and only then lets clients hear what has happened. Call it after any
  // batch of the calls above, of alarms, or of background work.
  void flush();
  // Tells everybody that the server is stopping. Their seats stay in the store.
  void shut_down();

  const People& people() const { return people_; }
  Tables& tables() { return tables_; }
  Records& records() { return records_; }
  reply::Status status() const;

 private:
  void greet(Session& session, const request::Hello& hello);
  void handle(Session& session, const ClientMessage& message);
  void check_allowed(const Session& session, const ClientMessage& message) const;
  void on_result(const FinishedMatch& match);
  void host(Session& session, const request::Host& request);
  void stop_hosting();
  void refuse(Session& session, const Refusal& why, std::string_view request);
  void part_with(Session& session, const ServerMessage& last_words);
  void tell_at_once(std::string_view code, const std::string& message);
  void halt(const std::string& why, const char* tell);

  const Services& services_;
  Outbox outbox_;
  Records records_;
  SavedGames saves_;
  People people_;
  CommonRoom common_room_;
  PageFeed table_list_;
  PageFeed tournament_list_;
  bool tables_changed_ = false;  // Since the last flush.
  Tables tables_;
  Tournaments tournaments_;
  SeatRequests seat_requests_;
  Invitations invitations_;
  Admission admission_;
  Administration administration_;
  json::Document document_;
  TimePoint started_;
  int hosts_ = 0;  // Sessions that keep the server open to the LAN.
  // Set while a commit has failed and what it holds is still unsaid, to what clients are told.
  std::optional<std::string> halted_;
  bool stopped_ = false;
  std::vector<std::shared_ptr<Session>> parted_;  // Their tables still point to them.
  Alarm retry_;                                   // While it is set, flush() does not try again.
};

}  // namespace parlor::server
