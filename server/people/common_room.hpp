// The lobby as a place: who is here and what each is doing, and its chat.
#pragma once

#include <deque>

#include "server/people/page_feed.hpp"
#include "server/people/people.hpp"

namespace parlor::server {

class CommonRoom {
 public:
  CommonRoom(Scheduler& scheduler, Outbox& outbox, const People& people);

  void look(Session& session, const request::Page& page);
  void leave(Session& session) { feed_.stop(session); }
  // Somebody has come or gone, or is doing something else.
  void changed() { feed_.changed(); }
  // Throws a Refusal.
  void chat(Session& from, const std::string& text);

 private:
  PageFeed::Content content(const request::Page& page) const;

  Scheduler& scheduler_;
  Outbox& outbox_;
  const People& people_;
  PageFeed feed_;
  std::deque<reply::LobbyChat::Line> latest_;
  TokenBucket<30, 100> all_chat_;
};

}  // namespace parlor::server
