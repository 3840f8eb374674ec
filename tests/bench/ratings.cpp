// Ratings over a million results, and ten million.
#include <thread>

#include <SQLiteCpp/Database.h>

#include "tests/bench/measure.hpp"

namespace parlor::test {
namespace {

// Tank War among 1,000 players. Player 1 has every tenth game, from the first.
constexpr std::string_view many_results = R"sql(
  BEGIN;
  CREATE TEMP TABLE numbers AS
    WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {0})
    SELECT n, iif(n % 10 = 1, 0, n * 7919 % 1000) AS one, 1 + n * 104729 % 1000003 % 999 AS gap,
           n * 7907 % 1009 % 2 AS winner FROM up;
  INSERT INTO players SELECT n, 'player ' || n, 'Player ' || n FROM numbers LIMIT 1000;
  INSERT INTO results (id, stamp, game, reason, ranked, private, finished_at)
    SELECT n, format('r%016x', n), 'tankwar', 'gunfire', 1, 0, unixepoch() - {0} + n
    FROM numbers;
  INSERT INTO places (result, seat, player, name, bot, place, won, counts)
    SELECT n, seat, 1 + (one + seat * gap) % 1000, 'Player', 0, 2 - (seat = winner), seat = winner, 1
    FROM numbers CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1);
  INSERT OR REPLACE INTO leaderboards VALUES ('tankwar', {0}), ('chutes', {0}), ('zapper', {0});
  COMMIT;
)sql";

template <class Answer>
Answer timed_answer(Peer& peer, const ClientMessage& question, Samples& samples) {
  const auto began = Time::now();
  peer.send(question);
  auto answer = peer.expect<Answer>();
  samples.add(Time::now() - began);
  return answer;
}

// Until Player 1's number of rated games is no longer `games`. Returns the new number.
int await_recount(Server& server, const std::string& what, int games) {
  Peer peer(server.address(), what);
  Samples replies;
  const auto began = Time::now();
  const double cpu_before = cpu_seconds(server.process().pid());
  int now = games;
  while (now == games && Time::now() - began < 5min) {
    std::this_thread::sleep_for(100ms);
    const auto page =
        timed_answer<reply::Player>(peer, request::Player{"Player 1", TankWar{}}, replies);
    now = page.rating ? page.rating->games : 0;
  }
  report(what, std::format("{:.0f} ms, with {:.2f} s of CPU", in_ms(Time::now() - began),
                           cpu_seconds(server.process().pid()) - cpu_before));
  report("  reply meanwhile", replies.summary());
  return now;
}

template <class Answer>
void report_question(Peer& peer, const std::string& what, const ClientMessage& question) {
  Samples samples;
  for (int count = 0; count < 10; ++count) timed_answer<Answer>(peer, question, samples);
  report(what, samples.summary());
}

bool rate(int results) {
  Server server;
  server.kill();
  SQLite::Database((server.data_dir() / "parlor.db").string(), SQLite::OPEN_READWRITE)
      .exec(std::format(many_results, results));
  report_starts(server, "first start");
  const int games = await_recount(server, "first count", 0);
  run(Scratch(), {program("parlor-server"), "--data-dir", server.data_dir(), "strike", "1"});
  const int after_strike = await_recount(server, "after a strike", games);

  Peer peer(server.address(), "Player 2");
  report_question<reply::Ratings>(peer, "a page of ratings",
                                  request::Ratings{{980, 20}, TankWar{}});
  report_question<reply::Player>(peer, "the busiest player",
                                 request::Player{"Player 1", TankWar{}});
  report_question<reply::Tonight>(peer, "tonight", request::Tonight{});
  std::this_thread::sleep_for(1s);
  report("memory afterwards", std::format("{:.1f} MiB", resident_mib(server.process().pid())));
  report_starts(server);
  report("memory at start", std::format("{:.1f} MiB", resident_mib(server.process().pid())));
  return after_strike == games - 1;
}

}  // namespace

bool bench_ratings() { return rate(1'000'000); }
bool bench_many_ratings() { return rate(10'000'000); }

}  // namespace parlor::test
