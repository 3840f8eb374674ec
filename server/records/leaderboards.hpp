// Keeps the leaderboard files up to date with the results, and answers questions about them.
//
// A file is true as of the newest result whose stamp it bears, or else as of our last write, and
// the results after that one are added to it. Only the main thread reads the database and only the
// background thread touches the files, so a pass over the boards goes back and forth between them:
// look at the file, date it, catch up, answer those who asked, write.
//
// Results come under their players' names of today, so every rename goes in before them. Each is
// written by itself, and forgotten in a commit before the next write. So if a kill makes one happen
// twice, the file cannot yet have the old name's next owner.
#pragma once

#include "server/people/answer_later.hpp"
#include "server/records/leaderboard_file.hpp"
#include "server/records/results.hpp"

namespace parlor::server {

class Leaderboards {
 public:
  // Takes up the results that the last run did not get to write.
  Leaderboards(const Services& services, Outbox& outbox, Results& results);

  // Call it after Results::add. It reaches a file only once it is committed.
  void on_result(const MatchResult& match);
  void ask(Session& session, const request::Leaderboard& request);
  void after_commit();
  // Writes whatever waits without the usual pause, because the server is stopping.
  void hurry();
  // The data directory was lost and is back, so a missing file is no edit of the host's.
  void put_back();
  // Edits the files as the host would. It must be in the commit that renames the player.
  void rename(const std::string& from, const std::string& to);

 private:
  struct Board {
    AnyGame game;
    std::shared_ptr<LeaderboardFile> file;
    ResultId written = 0;               // The newest result that we have ever written.
    ResultId read_to = 0;               // The standings lack no result up to this one.
    StampedResult counted{};            // The newest that they count, if any,
    bool unwritten = false;             // and whether the file lacks its stamp.
    std::int64_t unwritten_rename = 0;  // The last in the standings that the file could not take.
    bool asked = false;
    bool lost = false;
    bool readable = true;
    std::string fault{};  // The last that was logged.
  };
  struct Rename {
    std::int64_t id = 0;
    std::string from;
    std::string to;
  };
  enum class Stage : std::uint8_t { resting, reading, writing };
  using Then = std::function<void()>;

  void plan();
  void write_now();
  void begin_pass();
  void next_stage();
  void end_pass();

  void with_file(Board& board, std::function<Then(LeaderboardFile&)> work);
  void look(Board& board);
  void date(Board& board, std::vector<std::string> stamps, ResultId newest);
  void catch_up(Board& board);
  std::optional<Rename> next_rename(const Board& board);
  void carry_out(Board& board, const Rename& rename);
  void forget(const Rename& rename);
  void write(Board& board);
  void note_written(Board& board, ResultId result);
  void fail(Board& board, const std::string& fault);
  static void report(Board& board, const std::string& fault);

  const Services& services_;
  Outbox& outbox_;
  Results& results_;
  std::vector<Board> boards_;  // In the order of all_games.

  Services after_reading_;      // Its background jobs wait for a pass to read the boards.
  std::vector<Job> questions_;  // For the next pass.
  std::vector<Job> answering_;  // For this one.

  Stage stage_ = Stage::resting;
  int steps_ = 0;  // Of this stage, under way.
  bool uncommitted_ = false;
  bool behind_ = false;     // There is something to write as soon as we have rested.
  bool write_due_ = false;  // The next pass writes.
  bool hurrying_ = false;
  std::optional<TimePoint> writing_since_;  // If this pass writes.
  TimePoint rested_at_;
  Alarm alarm_;
};

}  // namespace parlor::server
