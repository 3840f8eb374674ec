// Many matches, spectators and onlookers at once.
#include "tests/bench/crowd.hpp"

namespace parlor::test {
namespace {

// Runs the crowd, and returns the server's CPU time in microseconds.
double run_and_cost(Crowd& crowd, Server& server, Time::duration time) {
  const double before = cpu_seconds(server.process().pid());
  crowd.run_for(time);
  return 1e6 * (cpu_seconds(server.process().pid()) - before);
}

double per(double amount, std::int64_t count) { return amount / static_cast<double>(count); }

}  // namespace

bool bench_turns() {
  bool clean = true;
  for (const auto& game : all_games) {
    Server server;
    Crowd crowd(server.address());
    crowd.add(200, {create_line(name_of(game), game.index() == 0 ? R"(,"life":100)" : "")});
    const double cost = run_and_cost(crowd, server, 4s);
    report(std::string(title_of(game)),
           std::format("{:.1f} us of CPU a state, {} states and {} matches a second",
                       per(cost, crowd.tallies.states), crowd.tallies.states / 4,
                       crowd.tallies.matches / 4));
    clean = clean && crowd.tallies.surprises == 0;
  }
  return clean;
}

bool bench_visits() {
  bool clean = true;
  for (const int at_once : {1, 50}) {
    Server server;
    Crowd crowd(server.address());
    crowd.add(at_once,
              {.create = create_line("zapper", R"(,"bugs":5)"), .visit_leaderboard = true});
    const double cost = run_and_cost(crowd, server, 3s);
    report(std::format("{} at once", at_once),
           std::format("{} a second, {:.0f} us of CPU each, {}", crowd.tallies.matches / 3,
                       per(cost, crowd.tallies.matches), crowd.tallies.visits.summary()));
    clean = clean && crowd.tallies.surprises == 0;
  }
  return clean;
}

bool bench_crowd() {
  Server server;
  Crowd crowd(server.address());
  for (const auto& game : all_games) {
    const std::string more = game.index() == 0 ? R"(,"life":20)" : "";
    crowd.add(3000, {create_line(name_of(game), more), {500, 4000}, 2});
  }
  crowd.run_for(10s);
  const double cost = run_and_cost(crowd, server, 60s);
  Tallies& tallies = crowd.tallies;
  report("load", std::format("{} states and {} results a second, {:.0f}% of a core, {:.0f} MiB",
                             tallies.states / 60, tallies.matches / 60, cost / 60e4,
                             resident_mib(server.process().pid())));
  report("reply", tallies.replies.summary());
  report("lateness of timeouts", tallies.lateness.summary());
  return tallies.surprises == 0;
}

bool bench_spectators() {
  constexpr int spectators = 1000;
  const Server server;
  Pair pair(server.address(), endless_tankwar);
  Crowd crowd(server.address());
  int states = 0;
  report("all arrive", time_of([&] {
           for (int count = 0; count < spectators; ++count) {
             Line::open(crowd.io, crowd.address, std::to_string(count), [&](std::string_view line) {
               states += int{is_state(line)};
             })->send(encode(request::Watch{pair.match}));
           }
           crowd.run_until([&] { return states == spectators; });
         }));
  Samples players;
  Samples everybody;
  for (Peer& peer : pair.peers) peer.expect<reply::State>();
  for (int turn = 1; turn <= 300; ++turn) {
    const auto began = Time::now();
    for (Peer& peer : pair.peers) peer.send(R"({"type":"move","action":"left"})");
    for (Peer& peer : pair.peers) peer.expect<reply::State>();
    players.add(Time::now() - began);
    crowd.run_until([&] { return states == (turn + 1) * spectators; });
    everybody.add(Time::now() - began);
  }
  report("a turn reaches the players", players.summary());
  report("and every spectator", everybody.summary());
  return true;
}

bool bench_lobby() {
  Server server;
  Crowd crowd(server.address());
  std::vector<Peer> hosts;
  hosts.reserve(5000);
  for (int count = 0; count < 5000; ++count) {
    hosts.emplace_back(server.address(), "Host " + std::to_string(count))
        .send(create_line("chutes"));
  }
  int pages = 0;
  Samples first_page;
  for (int count = 0; count < 1000; ++count) {
    const auto line =
        Line::open(crowd.io, crowd.address, std::to_string(count),
                   [&](std::string_view text) { pages += int{has_type(text, "tables")}; });
    first_page.add(time_of([&] {
      const int before = pages;
      line->send(encode(request::Browse{{count % 10 == 0 ? 4 * count : 0, 20}}));
      crowd.run_until([&] { return pages > before; });
    }));
  }
  crowd.add(20, {endless_tankwar, {10, 30}});
  crowd.every(20ms, [&] {
    hosts[crowd.random.between(0, 4999)].write(encode(request::Quit{}) + create_line("chutes") +
                                               '\n');
  });
  pages = 0;
  const double cost = run_and_cost(crowd, server, 10s);
  report("first page", first_page.summary());
  report("50 new tables a second",
         std::format("{:.1f} pages a second each, {:.0f}% of a core", pages / 1e4, cost / 10e4));
  report("reply in other matches", crowd.tallies.replies.summary());
  return crowd.tallies.surprises == 0;
}

}  // namespace parlor::test
