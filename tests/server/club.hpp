// The results and leaderboards with no tables, where a test takes each step by hand.
#pragma once

#include <deque>

#include "server/records/leaderboards.hpp"
#include "server/store/store.hpp"
#include "tests/server/disk_hooks.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {

class Club final : public server::Bots, server::Lan {
 public:
  // `csv` is the Tank War leaderboard that the server finds, if any.
  explicit Club(const std::optional<std::string>& csv = {});

  static server::MatchResult win(const std::string& winner, const std::string& loser);
  // Uncommitted. Returns its stamp.
  std::string add(const server::MatchResult& match);
  void commit();
  // Both, and then waits for it to be written.
  std::string record(const server::MatchResult& match);

  // As the host's command does.
  void rename(const std::string& from, const std::string& to);

  // The first waiting job, without what it leaves to the main thread, which it returns.
  std::function<void()> run_job();
  // Commits, and runs jobs until there are none.
  void settle();
  // Moves the clock and rings what is due, but runs no job.
  void tick(server::Duration time);
  void wait(server::Duration time = 3s);
  // Loses all that is not committed, and starts again.
  void kill();

  // As the host's editor does.
  void save(const std::string& csv);
  std::string file() const { return contents(path); }
  // Each is "NAME WON/PLAYED " for every row, or an error's message.
  std::string filed() const;
  std::string answer();

  server::Leaderboards& leaderboards() { return running_->leaderboards; }
  server::Results& results() { return running_->results; }

  Scratch dir;
  Path folder = dir / "data/leaderboards";
  Path path = folder / "tankwar.csv";
  DiskHooks disk;
  std::deque<server::Job> jobs;

 private:
  struct Running {
    explicit Running(Club& club);

    server::Scheduler scheduler;
    server::Store store;
    server::LeaderboardFolder leaderboard_folder;
    server::Services services;
    server::Outbox outbox;
    server::Results results;
    server::Leaderboards leaderboards;
  };

  void hire(const std::string& /*token*/, Level /*level*/) override {}
  bool is_open() const override { return true; }
  reply::Hosting open(const request::Host& /*request*/) override { return {}; }
  void close() override {}
  std::string web_address() const override { return ""; }
  void change_password(const std::string& /*password*/) override {}
  void dismiss(const std::string& /*token*/) override {}

  server::Settings settings_;
  server::TimePoint now_{std::chrono::hours(1)};
  Random random_{1};
  int saves_ = 0;
  std::optional<Running> running_;
};

}  // namespace parlor::test
