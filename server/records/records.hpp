// Everything that listens for results.
#pragma once

#include "server/records/leaderboards.hpp"
#include "server/records/rating_pages.hpp"
#include "server/records/ratings.hpp"
#include "server/records/replays.hpp"
#include "server/store/store.hpp"

namespace parlor::server {

class Records {
 public:
  Records(const Services& services, Outbox& outbox)
      : results(services.store.database()),
        history(services),
        leaderboards(services, outbox, results),
        replays(services, outbox, history),
        ratings(services.store.database(), services.scheduler),
        pages(services.store.database(), history),
        services_(services) {}

  // All of it is stored by the match's last commit. Returns the id of its replay.
  std::int64_t add(const FinishedMatch& match) {
    const std::int64_t replay = history.add(match);
    ratings.on_result(match, results.add(match, new_stamp(services_), replay));
    leaderboards.on_result(match);
    return replay;
  }

  Results results;
  History history;
  Leaderboards leaderboards;
  Replays replays;
  Ratings ratings;
  RatingPages pages;

 private:
  const Services& services_;
};

}  // namespace parlor::server
