#include "tests/server/club.hpp"

#include <format>
#include <fstream>

#include "server/people/names.hpp"

namespace parlor::test {
namespace {

struct Asker final : server::Session {
  Asker() : Session(nullptr) {}
  void write(std::string_view bytes) override { heard += bytes; }
  void close() override {}
  bool congested() const override { return false; }

  std::string heard;
};

std::string tallies_in(const reply::Leaderboard& board) {
  std::string text;
  for (const auto& row : board.rows)
    text += std::format("{} {}/{} ", row.name, row.won, row.played);
  return text;
}

}  // namespace

Club::Running::Running(Club& club)
    : scheduler([&club] { return club.now_; }),
      store(club.dir.path(), club.folder),
      leaderboard_folder(club.folder),
      services{club.settings_,
               scheduler,
               store,
               leaderboard_folder,
               club,
               club,
               [&club](server::Job job) { club.jobs.push_back(std::move(job)); },
               [&club](std::span<unsigned char> bytes) {
                 for (auto& byte : bytes) byte = static_cast<unsigned char>(club.random_.bits());
               },
               [] { return 0; },
               [] { return false; }},
      results(store.database()),
      leaderboards(services, outbox, results) {}

Club::Club(const std::optional<std::string>& csv) {
  settings_.leaderboard_dir = folder;
  std::filesystem::create_directories(folder);
  if (csv) save(*csv);
  kill();
  wait();
}

server::MatchResult Club::win(const std::string& winner, const std::string& loser) {
  return {.setup = Setup<TankWar>{},
          .seats = {{.name = winner}, {.name = loser}},
          .result = {{Seats::only(0), "destroyed"}, {1, 2}, Seats::from_bits(3)},
          .ranked = true};
}

std::string Club::add(const server::MatchResult& match) {
  std::string stamp = server::new_stamp(running_->services);
  results().add(match, stamp, 0);
  leaderboards().on_result(match);
  return stamp;
}

void Club::commit() {
  running_->store.commit();
  leaderboards().after_commit();
  running_->outbox.release();
}

std::string Club::record(const server::MatchResult& match) {
  std::string stamp = add(match);
  commit();
  wait(1s);
  return stamp;
}

void Club::rename(const std::string& from, const std::string& to) {
  commit();
  leaderboards().rename(from, to);
  server::Names(running_->store).rename(from, to);
  commit();
}

std::function<void()> Club::run_job() {
  const server::Job job = std::move(jobs.front());
  jobs.pop_front();
  return job();
}

void Club::settle() {
  for (commit(); !jobs.empty(); commit()) run_job()();
}

void Club::tick(server::Duration time) {
  now_ += time;
  running_->scheduler.run_due();
}

void Club::wait(server::Duration time) {
  settle();
  for (const auto end = now_ + time; now_ < end; settle()) tick(250ms);
}

void Club::kill() {
  jobs.clear();
  running_.emplace(*this);
}

// Each save gets a time of its own, long ago, so that the server need not let it settle.
void Club::save(const std::string& csv) {
  std::ofstream(path) << csv;
  std::filesystem::last_write_time(
      path, std::filesystem::file_time_type::clock::now() - std::chrono::hours(++saves_));
}

std::string Club::filed() const {
  return tallies_in(server::Standings::from_csv(file()).page({0, 100}, ""));
}

std::string Club::answer() {
  const auto asker = std::make_shared<Asker>();
  leaderboards().ask(*asker, {{0, 100}, TankWar{}});
  settle();
  json::Document document;
  const ServerMessage message = decode_server_message(document.parse(asker->heard)).value();
  if (const auto* error = std::get_if<reply::Error>(&message)) return error->message;
  return tallies_in(std::get<reply::Leaderboard>(message));
}

}  // namespace parlor::test
