// The whole server but for its sockets: lines come in, and after flush() lines go out.
#pragma once

#include "server/people/admission.hpp"
#include "server/records/leaderboards.hpp"
#include "server/records/replays.hpp"
#include "server/tables/table_list_feed.hpp"

namespace parlor::server {

class Lobby {
 public:
  // Takes up whatever the store holds. `pass` is accepted in place of the password.
  Lobby(const Services& services, std::string pass);

  void receive(Session& session, std::string_view line);
  // Tells the client why, and closes its connection.
  void dismiss(Session& session, const Refusal& why);
  // The connection has ended. `lost`: it died, rather than being closed.
  void disconnect(Session& session, bool lost);
  // A congested connection has sent all that was waiting.
  void drained(Session& session);

  // Commits to the store, and only then lets clients hear what has happened. Call it after any
  // batch of the calls above, of alarms, or of background work.
  void flush();
  // Tells everybody that the server is stopping. Their seats stay in the store.
  void shut_down();

  int people() const { return admission_.guests(); }
  int open_tables() const { return tables_.with_free_seats(); }
  reply::Status status() const;

 private:
  void greet(Session& session, const request::Hello& hello);
  void handle(Session& session, const ClientMessage& message);
  void refuse(Session& session, const Refusal& why);
  void tell_at_once(std::string_view code, const std::string& message);
  void halt(const std::string& why);

  const Services& services_;
  Outbox outbox_;
  Results results_;
  Leaderboards leaderboards_;
  Replays replays_;
  TableListFeed table_list_;
  Tables tables_;
  Admission admission_;
  json::Document document_;
  TimePoint started_;
  bool halted_ = false;  // A commit has failed, and what it holds is still unsaid.
  bool stopped_ = false;
  std::vector<std::shared_ptr<Session>> parted_;  // Their tables still point to them.
  Alarm retry_;                                   // While it is set, flush() does not try again.
};

}  // namespace parlor::server
