#include "server/records/leaderboards.hpp"

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/log.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

// How often a file is looked at while it is unreadable, or might be saved over from an old copy.
constexpr std::chrono::seconds look_again{2};

}  // namespace

Leaderboards::Leaderboards(const Services& services, Outbox& outbox)
    : services_(services), outbox_(outbox), alarm_(services.scheduler, [this] { write_all(); }) {
  for (const auto& game : all_games) {
    boards_.push_back({std::make_shared<LeaderboardFile>(
        services.settings.leaderboard_dir, std::string(name_of(game)), services.store.identity())});
  }
  for (const auto& [match, text] : services.store.scores()) {
    auto score = json::from_text<Score>(text);
    boards_[score.game.index()].unwritten.push_back(match);
    boards_[score.game.index()].file->add(std::move(score));
  }
  alarm_.set_in({});
}

void Leaderboards::add(MatchId match, Score score) {
  services_.store.add_score(match, json::to_text(score));
  uncommitted_.emplace_back(match, std::move(score));
}

void Leaderboards::after_commit() {
  if (uncommitted_.empty() && stage_ != Stage::written) return;
  const TimePoint now = services_.scheduler.now();
  for (auto& [match, score] : uncommitted_) {
    Board& board = boards_[score.game.index()];
    board.unwritten.push_back(match);
    services_.background([file = board.file, stored = std::move(score)]() mutable {
      file->add(std::move(stored));
      return [] {};
    });
    watch_until_ = now + edit_window;
  }
  uncommitted_.clear();
  if (stage_ == Stage::writing) return;

  stage_ = Stage::resting;
  bool ready = false;
  bool watching = now < watch_until_;
  for (const Board& board : boards_) {
    ready = ready || (!board.unwritten.empty() && board.fault.empty());
    watching = watching || !board.unwritten.empty();
  }
  if (ready && hurrying_) return write_all();
  if (ready) return alarm_.set(rested_at_);
  if (watching && !alarm_.is_set()) alarm_.set(std::max(rested_at_, now + look_again));
}

void Leaderboards::hurry() {
  hurrying_ = true;
  if (stage_ == Stage::resting) write_all();
}

void Leaderboards::write_all() {
  alarm_.cancel();
  stage_ = Stage::writing;
  for (Board& board : boards_) {
    services_.background([this, &board, file = board.file, count = board.unwritten.size()] {
      std::string fault;
      try {
        file->write();
      } catch (const std::exception& error) {
        fault = error.what();
      }
      return [this, &board, count, fault] { written(board, count, fault); };
    });
  }
  services_.background([this, began = services_.scheduler.now()] {
    return [this, began] {
      // A large file is rewritten less often, and never takes more than a fifth of the time.
      const TimePoint now = services_.scheduler.now();
      rested_at_ = now + std::max<Duration>(Millis(100), 4 * (now - began));
      stage_ = Stage::written;
    };
  });
}

void Leaderboards::written(Board& board, std::size_t count, const std::string& fault) {
  const std::string name = std::string(name_of(all_games[&board - boards_.data()])) + ".csv";
  if (std::exchange(board.fault, fault) != fault) {
    fault.empty() ? log::info(name + " is up to date again.")
                  : log::error(name + " is left as it is, and results wait. " + fault);
  }
  if (!fault.empty()) return;
  const auto done = board.unwritten.begin() + static_cast<std::ptrdiff_t>(count);
  std::for_each(board.unwritten.begin(), done,
                [&](MatchId match) { services_.store.remove_score(match); });
  board.unwritten.erase(board.unwritten.begin(), done);
}

void Leaderboards::ask(Session& session, const request::Leaderboard& request) {
  answer_later(services_, outbox_, session,
               [file = boards_[request.game.index()].file, request, asker = session.name] {
                 try {
                   reply::Leaderboard board = file->standings().page(request, asker);
                   board.game = request.game;
                   return encode(board);
                 } catch (const Refusal& refusal) {
                   throw Refusal(code::bad_file, "The host must mend leaderboards/" +
                                                     std::string(name_of(request.game)) + ".csv. " +
                                                     refusal.what());
                 }
               });
}

}  // namespace parlor::server
