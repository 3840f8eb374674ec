// Many clients in one place: the lobby, a tournament, or around eight tanks.
#include <future>
#include <thread>

#include <boost/asio/post.hpp>
#include <boost/asio/use_future.hpp>

#include "tests/bench/crowd.hpp"

namespace parlor::test {
namespace {

// Twenty matches that show what a gathering costs everybody else. They have a thread of their own,
// so that they do not time our reading of the gathering's sockets.
class Bystanders {
 public:
  explicit Bystanders(const Address& server) : crowd_(server) {
    crowd_.add(20, {endless_tankwar, {10, 30}});
    thread_ = std::jthread([this] { crowd_.io.run(); });
  }
  ~Bystanders() { crowd_.io.stop(); }

  // Since the last call.
  Tallies take_tallies() {
    return asio::post(crowd_.io,
                      asio::use_future([this] { return std::exchange(crowd_.tallies, {}); }))
        .get();
  }

 private:
  Crowd crowd_;
  std::jthread thread_;
};

class Venue {
 public:
  explicit Venue(std::vector<std::string> flags = {})
      : server_(std::move(flags)), crowd_(server_.address()), bystanders_(server_.address()) {}

  Crowd& crowd() { return crowd_; }

  std::shared_ptr<Line> admit(const std::string& name, Line::Handler on_line, bool bot = false) {
    auto checked = [this, on_line = std::move(on_line)](std::string_view line) {
      if (line.empty() || has_type(line, "error")) {
        throw std::runtime_error(std::format("A guest was surprised: {}", line));
      }
      on_line(line);
    };
    return Line::open(crowd_.io, crowd_.address, name, std::move(checked), bot);
  }

  void measure(const std::string& what, const std::function<void()>& action) {
    crowd_.tallies.surprises += bystanders_.take_tallies().surprises;
    const int pid = server_.process().pid();
    const double cpu_before = cpu_seconds(pid);
    const auto time = time_of(action);
    report(what, std::format("{:.0f} ms, with {:.2f} s of CPU, in {:.0f} MiB", in_ms(time),
                             cpu_seconds(pid) - cpu_before, resident_mib(pid)));
    Tallies meanwhile = bystanders_.take_tallies();
    crowd_.tallies.surprises += meanwhile.surprises;
    report("  reply in other matches", meanwhile.replies.summary());
  }

 private:
  Server server_;
  Crowd crowd_;
  Bystanders bystanders_;
};

bool fill_the_lobby(int people) {
  Venue venue;
  Crowd& crowd = venue.crowd();
  std::vector<std::shared_ptr<Line>> lines;
  int arrived = 0;
  int heard = 0;
  const auto hear = [&](std::string_view line) {
    if (has_type(line, "lobby_chat")) ++(line.contains("Good evening") ? heard : arrived);
  };
  venue.measure(std::format("{} arrive", people), [&] {
    for (int count = 0; count < people; ++count) {
      lines.push_back(venue.admit(std::format("Guest {}", count), hear));
      lines.back()->send(encode(request::Browse{{0, 20}}) +
                         encode(request::People{{count % 10 == 0 ? count : 0, 20}}));
      crowd.run_until([&] { return arrived > count; });
    }
  });

  // Those on the first page, which most people see.
  std::array<bool, 20> hosting{};
  crowd.every(20ms, [&] {
    const int who = crowd.random.between(0, 19);
    hosting[who] = !hosting[who];
    lines[who]->send(hosting[who] ? create_line("chutes") + '\n' : encode(request::Quit{}));
  });
  Samples chat;
  venue.measure("they chat and open tables", [&] {
    for (int said = 1; said <= 8; ++said) {
      crowd.io.run_for(500ms);
      chat.add(time_of([&] {
        lines[people - said]->send(encode(request::LobbyChat{"Good evening"}));
        crowd.run_until([&] { return heard >= said * people; });
      }));
    }
  });
  report("  chat reaches everybody", chat.summary());
  return crowd.tallies.surprises == 0;
}

bool hold_a_swiss(int entrants) {
  struct Bot {
    std::shared_ptr<Line> line;
    Seat seat = 0;
    bool entered = false;
  };
  constexpr int rounds = 10;
  Venue venue;
  Crowd& crowd = venue.crowd();
  std::string code;
  bool finished = false;
  const auto organiser = venue.admit("Organiser", [&](std::string_view line) {
    if (!has_type(line, "tournament")) return;
    code = text_after(line, "code");
    finished = text_after(line, "phase") == "finished";
  });
  organiser->send(encode(request::CreateTournament{
      "zapper", Format::swiss, rounds, {.table = {.pace = 0}, .zapper = {.bugs = 5}}}));
  crowd.run_until([&] { return !code.empty(); });

  std::deque<Bot> bots;
  int results = 0;
  const auto hear = [&](Bot& bot, std::string_view line) {
    if (has_type(line, "tournament")) bot.entered = true;
    if (has_type(line, "joined")) bot.seat = number_after(line, "seat");
    if (!is_state(line)) return;
    results += int{is_last_state(line)};
    if (const auto answer = simple_answer(line, bot.seat); !answer.empty()) bot.line->send(answer);
  };
  venue.measure(std::format("{} enter", entrants), [&] {
    for (int count = 0; count < entrants; ++count) {
      Bot& bot = bots.emplace_back();
      bot.line =
          venue.admit(std::format("Bot {}", count), std::bind_front(hear, std::ref(bot)), true);
      bot.line->send(encode(request::Join{code}));
      crowd.run_until([&] { return bot.entered; });
    }
  });
  venue.measure(std::format("they play {} rounds", rounds), [&] {
    organiser->send(encode(request::Start{}));
    crowd.run_until([&] { return finished && results == rounds * entrants; });
  });
  return crowd.tallies.surprises == 0;
}

bool watch_eight_tanks(int spectators) {
  Venue venue({"--max-spectators", std::to_string(spectators)});
  Crowd& crowd = venue.crowd();
  std::string match;
  int joined = 0;
  int player_states = 0;
  int player_news = 0;  // States, and word of who has yet to move.
  std::vector<std::shared_ptr<Line>> players;
  for (int seat = 0; seat < 8; ++seat) {
    players.push_back(venue.admit(std::format("Tank {}", seat), [&](std::string_view line) {
      if (has_type(line, "joined")) {
        match = text_after(line, "match");
        ++joined;
      }
      player_states += int{is_state(line)};
      player_news += int{is_state(line) || has_type(line, "waiting")};
    }));
    players.back()->send(seat > 0 ? encode(request::Join{match})
                                  : R"({"type":"create","game":"tankwar","options":)"
                                    R"({"players":8,"life":1000000,"pace":0,"turn_seconds":0}})"
                                    "\n");
    crowd.run_until([&] { return joined > seat; });
  }
  players[0]->send(encode(request::Start{}));
  crowd.run_until([&] { return player_states == 8; });

  int states = 0;
  venue.measure(std::format("{} arrive", spectators), [&] {
    for (int count = 0; count < spectators; ++count) {
      venue
          .admit(std::to_string(count),
                 [&](std::string_view line) { states += int{is_state(line)}; })
          ->send(encode(request::Watch{match}));
      crowd.run_until([&] { return states > count; });
    }
  });

  Samples to_players;
  Samples to_everybody;
  venue.measure("they watch", [&] {
    const auto end = Time::now() + 4s;
    for (int turn = 1; Time::now() < end; ++turn) {
      Time::time_point last_move;
      // One by one, as people move, so that each move is news by itself.
      for (const auto& player : players) {
        const int news = player_news;
        last_move = Time::now();
        player->send("{\"type\":\"move\",\"action\":\"left\"}\n");
        crowd.run_until([&] { return player_news >= news + 8; });
      }
      to_players.add(Time::now() - last_move);
      crowd.run_until([&] { return states == (turn + 1) * spectators; });
      to_everybody.add(Time::now() - last_move);
    }
  });
  report("  a turn reaches the players", to_players.summary());
  report("  and every spectator", to_everybody.summary());
  return crowd.tallies.surprises == 0;
}

}  // namespace

bool bench_people() { return fill_the_lobby(1000) && fill_the_lobby(10'000); }
bool bench_tournament() { return hold_a_swiss(1000) && hold_a_swiss(max_entrants); }
bool bench_eight_tanks() { return watch_eight_tanks(1000) && watch_eight_tanks(10'000); }

}  // namespace parlor::test
