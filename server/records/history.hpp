// The latest finished matches, as many as fit a size, kept so that they can be played back.
#pragma once

#include "server/finished_match.hpp"
#include "server/rates.hpp"
#include "server/services.hpp"

namespace parlor::server {

class History {
 public:
  explicit History(const Services& services);

  // Drops the oldest past the size limit, and returns the new one's id.
  std::int64_t add(const FinishedMatch& match);
  reply::History page(const request::Page& page, bool with_private);
  bool has(std::int64_t id, bool with_private);

  struct Stored {
    reply::Replay summary;
    Opening opening;
    std::string steps;
  };
  // One that it has. Throws if it is damaged.
  Stored read(std::int64_t id);

 private:
  const Services& services_;
  Database& database_;
  std::int64_t last_id_;
  std::int64_t last_public_id_;
  std::int64_t bytes_so_far_;
  TokenBucket<10, 60'000> damage_reports_;
};

}  // namespace parlor::server
