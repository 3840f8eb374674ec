// The quick ways to a game: asking somebody, or playing with whoever else wants to.
// Each request throws a Refusal, and has then changed nothing.
#pragma once

#include "server/people/people.hpp"
#include "server/tables/seat_requests.hpp"

namespace parlor::server {

class Invitations {
 public:
  Invitations(const Services& services, Outbox& outbox, People& people, Tables& tables,
              SeatRequests& seats)
      : services_(services), outbox_(outbox), people_(people), tables_(tables), seats_(seats) {}

  void invite(Session& from, const request::Invite& request);
  void decline(const Session& session, const std::string& match);
  void play_now(Session& session, const AnyGame& game);

  // Tells somebody who is back of those that are still open.
  void remind(Session& session);
  // Withdraws those that can no longer be accepted.
  void review();

 private:
  struct Pending {
    std::string token;  // Of the one who is invited.
    reply::Invited message;
  };

  const Services& services_;
  Outbox& outbox_;
  People& people_;
  Tables& tables_;
  SeatRequests& seats_;
  std::vector<Pending> pending_;
};

bool can_be_invited(const Session& session);
// Whether `play_now` may seat a stranger here.
bool is_open_to_play_now(const Table& table);

}  // namespace parlor::server
