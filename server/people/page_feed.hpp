// Keeps a page of a list fresh for each of those who are looking at it.
#pragma once

#include <map>

#include "server/people/outbox.hpp"
#include "server/scheduler.hpp"

namespace parlor::server {

class PageFeed {
 public:
  struct Content {
    std::string line;
    std::size_t digest = std::hash<std::string>()(line);  // It is sent again when this changes.
  };
  using Source = std::function<Content(const request::Page&)>;

  PageFeed(Scheduler& scheduler, Outbox& outbox, Source source);

  // A count of 0 stops it.
  void start(Session& session, const request::Page& page);
  void stop(Session& session) { views_.erase(&session); }
  void changed();

  bool has(Session& session) const { return views_.contains(&session); }
  void for_each_reader(auto visit) const {
    for (const auto& [session, view] : views_) visit(*session);
  }

 private:
  struct View {
    request::Page page;
    std::size_t sent = 0;
  };
  void refresh_some();

  Outbox& outbox_;
  Source source_;
  std::map<Session*, View> views_;
  Session* next_ = nullptr;  // Where the refresh that is under way goes on.
  bool stale_ = false;
  Alarm alarm_;
};

}  // namespace parlor::server
