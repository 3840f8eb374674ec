#pragma once

#include <list>

#include "server/people/answer_later.hpp"
#include "server/records/history.hpp"
#include "server/records/replayer.hpp"

namespace parlor::server {

// Serves the frames of finished matches.
class Replays {
 public:
  Replays(const Services& services, Outbox& outbox, History& history)
      : services_(services), outbox_(outbox), history_(history) {}

  void ask(Session& session, const request::Replay& request);

 private:
  std::shared_ptr<Replayer> replayer_for(std::int64_t id);

  const Services& services_;
  Outbox& outbox_;
  History& history_;
  // Latest first, so that paging through a match does not load and run it again each time.
  std::list<std::pair<std::int64_t, std::shared_ptr<Replayer>>> recent_;
};

}  // namespace parlor::server
