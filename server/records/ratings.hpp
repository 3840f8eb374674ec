// Keeps the stored careers true to the results: one result at a time, or all of them afresh.
#pragma once

#include "server/records/tally.hpp"
#include "server/scheduler.hpp"

namespace parlor::server {

class Ratings {
 public:
  // Begins a fresh count if the careers are missing or out of date.
  Ratings(Database& database, Scheduler& scheduler);

  // Queues its effects for the result's own commit.
  void on_result(const FinishedMatch& match, ResultId id);
  // Returns what the tables whose results have just been committed are to be told.
  std::vector<reply::Rated> after_commit();

  // Strikes a result out, or restores it, and says so. Throws a Refusal.
  std::string set_struck(std::string_view number, bool struck);
  // Works in short slices. Until it is done, the careers of the last count are used and kept up.
  void recount();
  bool is_counting() const { return stage_ != Stage::idle; }

 private:
  enum class Stage : std::uint8_t { idle, clearing, reading, storing, tidying };

  std::vector<reply::Rated::Change> catch_up(const TallyMark& from, ResultId last);
  void work();
  void clear_slice(Stage next);
  void read_slice();
  void store_slice();
  void commit_then_work(std::function<void()> writes);

  Database& database_;
  std::vector<reply::Rated> news_;
  bool met_damage_ = false;

  Stage stage_ = Stage::idle;
  std::optional<CareerTally> fresh_;
  std::size_t stored_ = 0;   // Of its careers.
  std::size_t storing_ = 0;  // The same, once the waiting commit has succeeded.
  bool awaits_commit_ = false;
  Alarm next_slice_;
};

}  // namespace parlor::server
