// Answers questions from the stored careers. None of them reads more than a page of results.
#pragma once

#include "server/records/history.hpp"
#include "server/records/tally.hpp"

namespace parlor::server {

class RatingPages {
 public:
  RatingPages(Database& database, History& history) : database_(database), history_(history) {}

  reply::Ratings ratings(const request::Ratings& request, const std::string& asker);
  // Throws a Refusal if nobody has the name.
  reply::Player player(const request::Player& request, bool with_private);
  reply::Tonight tonight(std::int64_t unix_time);

 private:
  struct Entry {
    PlayerId id = 0;
    std::string name;
    Career career{};
    std::optional<reply::RatingRow> row{};
  };
  std::optional<Entry> entry_of(const std::string& name, const AnyGame& game);
  int rank_of(std::int64_t standing, const AnyGame& game);
  std::vector<reply::HeadToHead> opponents_in(const Career& career);
  std::vector<reply::PastGame> recent_games(const Entry& entry, bool with_private);

  Database& database_;
  History& history_;
};

}  // namespace parlor::server
