#include "server/records/ratings.hpp"

#include <charconv>
#include <format>

#include "platform/system.hpp"
#include "protocol/codes.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/records/solo_rounds.hpp"
#include "server/store/database.hpp"

namespace parlor::server {
namespace {

// Each takes a few milliseconds.
constexpr int results_in_a_slice = 2000;
constexpr int careers_in_a_slice = 400;
constexpr std::size_t bytes_in_a_slice = std::size_t{256} * 1024;
// Long enough for the event loop to look at its sockets.
constexpr std::chrono::microseconds between_slices{50};

ResultId newest_result(Database& database) {
  return database.number("SELECT max(id) FROM results");
}

}  // namespace

Ratings::Ratings(Database& database, Scheduler& scheduler)
    : database_(database), next_slice_(scheduler, [this] { work(); }) {
  const TallyMark mark = stored_mark(database_);
  if (database_.number("SELECT stale FROM tally") != 0 ||
      mark.through != newest_result(database_)) {
    stage_ = Stage::clearing;
  } else if (database_.number("SELECT 1 FROM careers WHERE edition < ? LIMIT 1", mark.edition) !=
             0) {
    stage_ = Stage::tidying;
  }
  if (is_counting()) next_slice_.set_in(between_slices);
}

// Inside the commit, a newcomer has their id, and earlier results of the same commit can be read.
void Ratings::on_result(const FinishedMatch& match, ResultId id) {
  news_.push_back({match.code});
  database_.in_commit([this, id, index = news_.size() - 1, solo = solo_round_in(match)] {
    if (solo) news_[index].new_best = add_solo_round(database_, id, *solo);
    const TallyMark mark = stored_mark(database_);
    if (mark.through == id - 1) news_[index].changes = catch_up(mark, id);
  });
}

std::vector<reply::Rated::Change> Ratings::catch_up(const TallyMark& from, ResultId last) {
  CareerTally tally(database_, from);
  tally.read_through(last);
  for (const CareerTally::Key key : tally.keys()) tally.store(key);
  store_mark(database_, tally.mark());
  met_damage_ = met_damage_ || tally.met_damage();
  return tally.changes();
}

std::vector<reply::Rated> Ratings::after_commit() {
  if (std::exchange(awaits_commit_, false)) next_slice_.set_in(between_slices);
  if (std::exchange(met_damage_, false) && !is_counting()) {
    log::warn("A stored rating is damaged, so all are being worked out afresh from the results.");
    recount();
  }
  std::erase_if(news_, [](const auto& one) { return one.changes.empty() && one.new_best.empty(); });
  return std::exchange(news_, {});
}

std::string Ratings::set_struck(std::string_view number, bool struck) {
  ResultId id = 0;
  const char* end = std::to_address(number.end());
  if (std::from_chars(std::to_address(number.begin()), end, id).ptr != end ||
      database_.number("SELECT 1 FROM results WHERE id = ?", id) == 0) {
    throw Refusal(code::no_match,
                  std::format("No result has the number \"{}\".", printable(number)));
  }
  if ((database_.number("SELECT ? IN strikes", id) != 0) == struck) {
    throw Refusal(code::illegal, std::format("Result {} is {}.", id,
                                             struck ? "struck out already" : "not struck out"));
  }
  database_.write(
      struck ? "INSERT OR IGNORE INTO strikes VALUES (?)" : "DELETE FROM strikes WHERE result = ?",
      id);
  database_.make_durable();
  recount();
  return std::format("Result {} {}. Ratings are being worked out afresh.", id,
                     struck ? "is struck out" : "counts again");
}

void Ratings::recount() {
  stage_ = Stage::clearing;
  commit_then_work([this] { database_.execute("UPDATE tally SET stale = 1"); });
}

void Ratings::commit_then_work(std::function<void()> writes) {
  next_slice_.cancel();
  database_.in_commit(std::move(writes));
  awaits_commit_ = true;
}

void Ratings::work() {
  try {
    switch (stage_) {
      case Stage::idle:
        return;
      case Stage::clearing:
        return clear_slice(Stage::reading);
      case Stage::reading:
        return read_slice();
      case Stage::storing:
        return store_slice();
      case Stage::tidying:
        return clear_slice(Stage::idle);
    }
  } catch (const std::runtime_error& error) {
    log::error(std::format("Cannot work the ratings out, and will try again: {}", error.what()));
    stage_ = Stage::clearing;
    next_slice_.set_in(std::chrono::minutes(1));
  }
}

// Removes what an older or an abandoned count has left.
void Ratings::clear_slice(Stage next) {
  fresh_.reset();
  const std::int64_t in_use = stored_mark(database_).edition;
  const std::int64_t oldest =
      database_.number("SELECT coalesce(min(edition), ?) FROM careers", in_use);
  const std::int64_t newest =
      database_.number("SELECT coalesce(max(edition), ?) FROM careers", in_use);
  if (const std::int64_t unused = oldest == in_use ? newest : oldest; unused != in_use) {
    return commit_then_work([this, unused] {
      database_.execute(
          "DELETE FROM careers WHERE rowid IN (SELECT rowid FROM careers WHERE edition = ? LIMIT "
          "?)",
          unused, careers_in_a_slice);
    });
  }
  stage_ = next;
  if (next == Stage::idle) {
    database_.drop_cache();
    return platform::release_free_memory();
  }
  fresh_.emplace(CareerTally::afresh(database_, in_use + 1));
  next_slice_.set_in(between_slices);
}

void Ratings::read_slice() {
  const ResultId newest = newest_result(database_);
  fresh_->read_through(std::min(newest, fresh_->mark().through + results_in_a_slice));
  if (fresh_->mark().through == newest) {
    stage_ = Stage::storing;
    storing_ = 0;
  }
  next_slice_.set_in(between_slices);
}

void Ratings::store_slice() {
  stored_ = storing_;
  if (stored_ < fresh_->keys().size()) {
    return commit_then_work([this] {
      const std::size_t end = std::min(fresh_->keys().size(), stored_ + careers_in_a_slice);
      std::size_t bytes = 0;
      for (storing_ = stored_; storing_ < end && bytes < bytes_in_a_slice; ++storing_) {
        bytes += fresh_->store(fresh_->keys()[storing_]);
      }
    });
  }
  // The new edition takes over in one commit, with the results that came while it was stored.
  stage_ = Stage::tidying;
  commit_then_work([this] {
    catch_up(fresh_->mark(), newest_result(database_));
    database_.execute("UPDATE tally SET stale = 0");
  });
}

}  // namespace parlor::server
