// Keeps the list of tables fresh for those who are looking at it.
#pragma once

#include "server/tables/tables.hpp"

namespace parlor::server {

class TableListFeed {
 public:
  TableListFeed(Scheduler& scheduler, Outbox& outbox);

  void start(Session& session, const request::Page& page, const Tables& tables);
  void stop(Session& session);
  void tables_changed();

 private:
  struct View {
    request::Page page;
    std::size_t sent = 0;  // A hash of the line, so that a page that is the same is not sent again.
  };
  void refresh_some();

  Outbox& outbox_;
  const Tables* tables_ = nullptr;
  std::map<Session*, View> views_;
  Session* next_ = nullptr;  // Where the refresh that is under way goes on.
  bool stale_ = false;
  Alarm alarm_;
};

}  // namespace parlor::server
