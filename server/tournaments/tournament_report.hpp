// A tournament as clients are told of it.
#pragma once

#include "server/tournaments/tournament_record.hpp"

namespace parlor::server {

reply::TournamentRow list_row(const TournamentRecord& record);
reply::TournamentGame describe(const TournamentRecord& record, const Fixture& fixture);
std::string standings_csv(const reply::Tournament& tournament);

// Worked out once for a whole audience. The record must not change meanwhile.
class TournamentReport {
 public:
  explicit TournamentReport(const TournamentRecord& record);

  // How many rows of the standings go to everybody.
  static int rows_for_all(const TournamentRecord& record);
  reply::Tournament whole() const { return with_rows(brief_.entrants); }
  reply::Tournament for_one(std::optional<int> entrant, bool organises) const;

 private:
  reply::Tournament with_rows(int count) const;
  reply::EntrantRow standing_at(int row) const;
  std::string what_next(int entrant) const;

  const TournamentRecord& record_;
  std::vector<Score> scores_;
  reply::Tournament brief_;
  std::vector<int> row_of_;  // By entrant.
};

}  // namespace parlor::server
