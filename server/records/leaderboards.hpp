// Carries scores from the store to the leaderboard files, and answers questions about them.
// The files are touched only on the background thread.
#pragma once

#include "server/people/answer_later.hpp"
#include "server/records/leaderboard_file.hpp"
#include "server/store/journal.hpp"

namespace parlor::server {

class Leaderboards {
 public:
  // Takes up the scores that the last run did not get to write.
  Leaderboards(const Services& services, Outbox& outbox);

  void add(MatchId match, Score score);
  void ask(Session& session, const request::Leaderboard& request);
  // Only what is stored may be counted, so scores move on from here.
  void after_commit();
  // Writes whatever waits without the usual pause, because the server is stopping.
  void hurry();

 private:
  struct Board {
    std::shared_ptr<LeaderboardFile> file;
    std::vector<MatchId> unwritten{};
    std::string fault{};  // The last that was logged.
  };
  void write_all();
  void written(Board& board, std::size_t count, const std::string& fault);

  const Services& services_;
  Outbox& outbox_;
  std::vector<Board> boards_;  // In the order of all_games.
  std::vector<std::pair<MatchId, Score>> uncommitted_;

  enum class Stage : std::uint8_t { resting, writing, written } stage_ = Stage::resting;
  bool hurrying_ = false;
  TimePoint rested_at_;
  TimePoint watch_until_;
  Alarm alarm_;
};

}  // namespace parlor::server
