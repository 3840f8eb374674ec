#include "server/records/leaderboards.hpp"

#include "server/log.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

// How often the files are looked at, since the host may mend one, or save an old copy over it.
constexpr std::chrono::seconds look_again{2};
// How many results or stamps are read from the database while the tables wait.
constexpr int slice = 256;

std::string file_name(const AnyGame& game) { return std::string(name_of(game)) + ".csv"; }

}  // namespace

Leaderboards::Leaderboards(const Services& services, Outbox& outbox, Results& results)
    : services_(services),
      outbox_(outbox),
      results_(results),
      after_reading_(services),
      alarm_(services.scheduler, [this] { write_now(); }) {
  after_reading_.background = [this](Job job) { questions_.push_back(std::move(job)); };
  for (const auto& game : all_games) {
    boards_.push_back(
        {game, std::make_shared<LeaderboardFile>(services.leaderboard_folder, name_of(game)),
         results.last_written(game)});
  }
  alarm_.set_in({});
}

void Leaderboards::on_result(const MatchResult& match) {
  uncommitted_ = uncommitted_ || match.ranked;
}

void Leaderboards::after_commit() {
  if (!std::exchange(uncommitted_, false)) return;
  behind_ = true;
  if (hurrying_) return write_now();
  if (stage_ == Stage::resting) plan();
}

void Leaderboards::hurry() {
  hurrying_ = true;
  write_now();
}

void Leaderboards::put_back() {
  for (Board& board : boards_) board.lost = true;
  write_now();
}

void Leaderboards::rename(const std::string& from, const std::string& to) {
  for (const Board& board : boards_) {
    services_.store.database().write("INSERT INTO renames VALUES (NULL, ?, ?, ?)",
                                     std::string(name_of(board.game)), from, to);
  }
  uncommitted_ = true;
}

void Leaderboards::ask(Session& session, const request::Leaderboard& request) {
  Board& board = boards_[request.game.index()];
  answer_later(after_reading_, outbox_, session, request::Leaderboard::type,
               [file = board.file, request, asker = session.name] {
                 try {
                   reply::Leaderboard page = file->standings().page(request, asker);
                   page.game = request.game;
                   return encode(page);
                 } catch (const Refusal& refusal) {
                   throw Refusal(code::bad_file, "The host must mend leaderboards/" +
                                                     file_name(request.game) + ". " +
                                                     refusal.what());
                 }
               });
  board.asked = true;
  begin_pass();
}

void Leaderboards::plan() {
  if (behind_) return alarm_.set(rested_at_);
  const auto needs_watching = [](const Board& board) {
    return board.written > 0 || !board.fault.empty();
  };
  if (!alarm_.is_set() && std::ranges::any_of(boards_, needs_watching)) {
    alarm_.set(std::max(rested_at_, services_.scheduler.now() + look_again));
  }
}

void Leaderboards::write_now() {
  write_due_ = true;
  begin_pass();
}

void Leaderboards::begin_pass() {
  if (stage_ != Stage::resting || (!write_due_ && questions_.empty())) return;
  // The folder may be another server's by now.
  if (!services_.store.database().is_in_place()) return alarm_.set_in(look_again);
  stage_ = Stage::reading;
  answering_ = std::exchange(questions_, {});
  if (std::exchange(write_due_, false)) {
    writing_since_ = services_.scheduler.now();
    behind_ = false;
    alarm_.cancel();
  }
  for (Board& board : boards_) {
    if (std::exchange(board.asked, false) || writing_since_) look(board);
  }
}

void Leaderboards::next_stage() {
  if (stage_ == Stage::reading) {
    for (Job& answer : std::exchange(answering_, {})) services_.background(std::move(answer));
    stage_ = Stage::writing;
    for (Board& board : boards_) {
      if (writing_since_ && board.readable && board.unwritten_rename == 0) write(board);
    }
  }
  if (steps_ == 0) end_pass();
}

void Leaderboards::end_pass() {
  stage_ = Stage::resting;
  if (const auto began = std::exchange(writing_since_, {})) {
    // A large file is rewritten less often, and never takes more than a fifth of the time.
    const TimePoint now = services_.scheduler.now();
    rested_at_ = now + std::max<Duration>(Millis(100), 4 * (now - *began));
  }
  plan();
  begin_pass();
}

// One step of a pass: `work` runs in the background, and what it returns runs back here.
void Leaderboards::with_file(Board& board, std::function<Then(LeaderboardFile&)> work) {
  ++steps_;
  services_.background([this, &board, file = board.file, work = std::move(work)] {
    Then then;
    try {
      then = work(*file);
    } catch (const std::exception&) {
      then = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    return [this, &board, then = std::move(then)] {
      try {
        if (then) then();
      } catch (const std::exception& error) {
        fail(board, error.what());
      }
      if (--steps_ == 0) next_stage();
    };
  });
}

void Leaderboards::look(Board& board) {
  board.readable = true;
  std::optional<StampedResult> put_back_as;
  if (std::exchange(board.lost, false)) put_back_as = board.counted;
  const bool afresh = std::exchange(board.unwritten_rename, 0) != 0;
  with_file(board, [this, &board, put_back_as, afresh](LeaderboardFile& file) -> Then {
    if (put_back_as) file.put_back(put_back_as->stamp);
    if (afresh) file.discard(nullptr);
    if (!file.reload()) return [this, &board] { catch_up(board); };
    const Standings& standings = file.standings();
    const bool needs_stamp = !standings.empty() && standings.stamps().empty();
    return [this, &board, needs_stamp, stamps = standings.stamps()]() mutable {
      // Stamped at once, so that a copy which is opened from now on can be dated.
      board.unwritten = needs_stamp && board.written > 0;
      date(board, std::move(stamps), 0);
    };
  });
}

// Finds the newest result that the file counts. `newest` is the best so far.
void Leaderboards::date(Board& board, std::vector<std::string> stamps, ResultId newest) {
  for (int count = 0; count < slice && !stamps.empty(); ++count, stamps.pop_back()) {
    newest = std::max(newest, results_.id_of(board.game, stamps.back()));
  }
  if (!stamps.empty()) {
    return with_file(board,
                     [this, &board, newest, rest = std::move(stamps)](LeaderboardFile&) mutable {
                       return [this, &board, newest, rest = std::move(rest)]() mutable {
                         date(board, std::move(rest), newest);
                       };
                     });
  }
  note_written(board, newest);  // We may have been killed between the rename and the commit.
  board.read_to = newest > 0 ? newest : board.written;
  board.counted = results_.find(board.game, board.read_to).value_or(StampedResult{});
  catch_up(board);
}

void Leaderboards::catch_up(Board& board) {
  if (const auto rename = next_rename(board)) return carry_out(board, *rename);
  const ResultId last = results_.last_committed();
  if (board.read_to >= last) return;
  const ResultId end = std::min(last, board.read_to + slice);
  auto places = results_.counted_places(board.game, board.read_to, end);
  board.read_to = end;
  if (!places.empty()) {
    board.counted = places.back().result;
    board.unwritten = true;
  }
  const Then go_on = end < last ? Then([this, &board] { catch_up(board); }) : Then();
  with_file(board, [places = std::move(places), go_on](LeaderboardFile& file) {
    for (const auto& place : places) file.standings().add(place.name, {place.won ? 1 : 0, 1});
    return Then(go_on);
  });
}

std::optional<Leaderboards::Rename> Leaderboards::next_rename(const Board& board) {
  std::optional<Rename> next;
  services_.store.database().query(
      "SELECT id, former, name FROM renames WHERE game = ? AND id > ? ORDER BY id LIMIT 1",
      [&](SQLite::Statement& row) {
        next = Rename{row.getColumn(0).getInt64(), row.getColumn(1).getString(),
                      row.getColumn(2).getString()};
      },
      std::string(name_of(board.game)), board.unwritten_rename);
  return next;
}

// If the file cannot take it, the standings go on for this pass's questions alone.
void Leaderboards::carry_out(Board& board, const Rename& rename) {
  with_file(board,
            [this, &board, rename, as_of = board.counted,
             may_write = board.unwritten_rename == 0](LeaderboardFile& file) -> Then {
              const bool changed = file.standings().rename(rename.from, rename.to);
              std::string fault;
              try {
                if (changed && may_write && !file.write(as_of.stamp))
                  return [this, &board] { look(board); };
              } catch (const std::exception& error) {
                fault = error.what();
              }
              return [this, &board, rename, as_of, changed, may_write, fault] {
                if (!fault.empty()) report(board, fault);
                if (!may_write || !fault.empty()) {
                  board.unwritten_rename = rename.id;
                } else {
                  if (changed) note_written(board, as_of.id);
                  forget(rename);
                }
                catch_up(board);
              };
            });
}

void Leaderboards::forget(const Rename& rename) {
  Database& database = services_.store.database();
  // After a failed commit this may be queued twice, and the id be another's by the second time.
  database.write("DELETE FROM renames WHERE id = ? AND former = ?", rename.id, rename.from);
  database.make_durable();
  services_.store.commit();
}

void Leaderboards::write(Board& board) {
  if (!board.unwritten) return report(board, "");
  with_file(board, [this, &board, as_of = board.counted](LeaderboardFile& file) -> Then {
    if (!file.write(as_of.stamp)) return [this] { behind_ = true; };
    return [this, &board, id = as_of.id] {
      board.unwritten = false;
      note_written(board, id);
      report(board, "");
    };
  });
}

void Leaderboards::note_written(Board& board, ResultId result) {
  if (result <= board.written) return;
  board.written = result;
  results_.set_last_written(board.game, result);
}

// Called while the exception is being handled. After a failed write the standings still hold.
void Leaderboards::fail(Board& board, const std::string& fault) {
  report(board, fault);
  if (stage_ != Stage::reading) return;
  board.readable = false;
  with_file(board, [why = std::current_exception()](LeaderboardFile& file) {
    file.discard(why);
    return Then();
  });
}

void Leaderboards::report(Board& board, const std::string& fault) {
  if (std::exchange(board.fault, fault) == fault) return;
  const std::string name = file_name(board.game);
  fault.empty() ? log::info(name + " is up to date again.")
                : log::error(name + " is left as it is, and results wait. " + fault);
}

}  // namespace parlor::server
