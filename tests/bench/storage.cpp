// What is stored, at the usual size and far beyond it.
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

}  // namespace

bool bench_history() {
  for (const int matches : {10'000, 100'000}) {
    Server server;
    {
      Crowd crowd(server.address());
      crowd.add(200, {create_line("tankwar", R"(,"life":1)")});
      play_until(crowd, crowd.tallies.matches, matches);
    }
    const auto start = time_to_restart(server);
    Peer peer(server.address(), "Ada");
    report(std::format("{} matches", matches),
           std::format(
               "start {:.0f} ms, first page {:.2f} ms, last page {:.2f} ms, {} MiB", in_ms(start),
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
