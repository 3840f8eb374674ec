// What is stored, at the usual size and far beyond it.
#include <csignal>

#include "server/store/sqlite.hpp"
#include "tests/bench/crowd.hpp"

namespace parlor::test {
namespace {

template <class Answer>
Time::duration time_to_answer(Peer& peer, const ClientMessage& question) {
  return time_of([&] {
    peer.send(question);
    peer.expect<Answer>();
  });
}

Time::duration time_to_restart(Server& server) {
  server.kill();
  return time_of([&] { server.start(); });
}

void play_until(Crowd& crowd, const std::int64_t& tally, std::int64_t target) {
  while (tally < target) crowd.io.run_one();
}

// Repeats the history of a 1.0 database until it has this many matches.
void lengthen_history(const Path& database, int matches) {
  SQLite::Database(database.string(), SQLite::OPEN_READWRITE)
      .exec(std::format(R"sql(
    BEGIN;
    CREATE TEMP TABLE copies AS
      WITH RECURSIVE up(n) AS (SELECT max(id) + 1 FROM history UNION ALL
                               SELECT n + 1 FROM up WHERE n < {})
      SELECT n, match AS original, summary, opening
      FROM up JOIN history ON id = 1 + n % (SELECT max(id) FROM history);
    INSERT INTO history SELECT n, 1000 + n, (SELECT max(bytes_so_far) FROM history) + 600 * n,
                               json_set(summary, '$.id', n), opening FROM copies;
    INSERT INTO steps SELECT 1000 + n, offset, bytes FROM copies JOIN steps ON match = original;
    COMMIT;
  )sql",
                        matches));
}

}  // namespace

void report_starts(Server& server, const std::string& first) {
  server.kill();
  {
    // By hand, since this may take longer than a test would wait.
    const Scratch home;
    const auto began = Time::now();
    platform::Child process({{program("parlor-server"), "--lifeline", "--data-dir",
                              server.data_dir(), "--listen", "127.0.0.1", "--port", "0"},
                             home.environment(),
                             platform::Output::capture});
    const std::string line = process.read_line(5min).value_or("The server said nothing.");
    if (!line.starts_with(listening_prefix)) throw std::runtime_error(line);
    report(first, Time::now() - began);
    process.signal(SIGTERM);
    process.wait(5min);
  }
  report("start after a stop", time_of([&] { server.start(); }));
}

bool bench_migration() {
  for (const int matches : {10'000, 100'000}) {
    Server server;
    server.kill();
    std::filesystem::remove_all(server.data_dir());
    std::filesystem::create_directory(server.data_dir());
    const Path database = server.data_dir() / "parlor.db";
    std::filesystem::copy_file(source_file("tests/fixtures/1.0/parlor.db"), database);
    lengthen_history(database, matches);
    report_starts(server, std::format("{} matches, in {} MiB", matches,
                                      std::filesystem::file_size(database) >> 20U));
    Peer peer(server.address(), "Newcomer");
    peer.send(request::History{});
    if (peer.expect<reply::History>().total != matches) return false;
    if (contents(server.data_dir() / "logs/server.log").contains("damaged")) return false;
  }
  return true;
}

bool bench_history() {
  for (const int matches : {10'000, 100'000}) {
    Server server;
    {
      Crowd crowd(server.address());
      crowd.add(200, {create_line("tankwar", R"(,"life":1)")});
      play_until(crowd, crowd.tallies.matches, matches);
    }
    report_starts(server);
    Peer peer(server.address(), "Ada");
    report(std::format("{} matches", matches),
           std::format(
               "first page {:.2f} ms, last page {:.2f} ms, {} MiB",
               in_ms(time_to_answer<reply::History>(peer, request::History{{0, 20}})),
               in_ms(time_to_answer<reply::History>(peer, request::History{{matches - 20, 20}})),
               std::filesystem::file_size(server.data_dir() / "parlor.db") >> 20U));
  }
  return true;
}

bool bench_leaderboards() {
  bool clean = true;
  for (const int names : {1000, 100'000, 1'000'000}) {
    const Server server;
    Crowd crowd(server.address());
    std::string csv = "name,won,played,win_percent\n";
    for (int number = 0; number < names; ++number) {
      csv += std::format("Player {},{},{},0\n", number, crowd.random.between(0, 50),
                         crowd.random.between(50, 99));
    }
    Peer peer(server.address(), "Player 7");
    time_to_answer<reply::Leaderboard>(peer, request::Leaderboard{});
    platform::replace_file(server.data_dir() / "leaderboards/tankwar.csv", csv);
    const auto first = time_to_answer<reply::Leaderboard>(peer, request::Leaderboard{});
    const auto again = time_to_answer<reply::Leaderboard>(peer, request::Leaderboard{});
    report(std::format("{} names", names),
           std::format("opens in {:.0f} ms, again in {:.1f} ms", in_ms(first), in_ms(again)));
    crowd.add(20, {create_line("tankwar"), {10, 30}});
    crowd.run_for(4s);
    report("  reply while it is written", crowd.tallies.replies.summary());
    clean = clean && crowd.tallies.surprises == 0;
  }
  return clean;
}

bool bench_recovery() {
  for (const int matches : {1000, 10'000}) {
    Server server;
    for (int batch = 0; batch < matches / 1000; ++batch) {
      Crowd crowd(server.address());
      crowd.first_name = 1000 * batch;
      crowd.add(1000, {endless_tankwar, {1, 200}});
      play_until(crowd, crowd.tallies.states, 1000 * 50);
    }
    report(std::format("{} matches of 50 turns", matches), time_to_restart(server));
    Peer peer(server.address(), "Ada");
    peer.send(request::Status{});
    if (peer.expect<reply::Status>().playing != matches) return false;
  }
  return true;
}

bool bench_replays() {
  for (const int turns : {200, 2000, 200'000}) {
    const Server server;
    Crowd crowd(server.address());
    std::string create = endless_tankwar;
    create.replace(create.find("1000000"), 7, std::to_string(turns - 110));
    crowd.add(1, {create});
    play_until(crowd, crowd.tallies.matches, 1);

    Peer peer(server.address(), "Ada");
    peer.send(request::History{});
    const int frames = peer.expect<reply::History>().rows.at(0).frames;
    const auto seek = [&](int frame) {
      return time_to_answer<reply::Frame>(peer, request::Replay{{frame, 1}, 1});
    };
    const auto to_the_end = seek(frames - 1);
    Samples anywhere;
    for (int count = 0; count < 200; ++count)
      anywhere.add(seek(crowd.random.between(0, frames - 1)));
    report(std::format("{} frames", frames),
           std::format("first seek {:.1f} ms, then {}", in_ms(to_the_end), anywhere.summary()));
  }
  return true;
}

}  // namespace parlor::test
