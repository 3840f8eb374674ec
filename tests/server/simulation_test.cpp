// Random people do random things to the real lobby, which also crashes now and then.
// PARLOR_STEPS and PARLOR_SEED choose a longer or another run.
#include <format>
#include <set>

#include "platform/system.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

class Simulation {
 public:
  explicit Simulation(std::uint64_t seed) : random_(seed) {
    world_.settings.max_bots = 6;
    world_.settings.abandon_seconds = 120;
  }

  void step() {
    const int dice = random_.between(0, 999);
    Person& person = people_[random_.between(0, static_cast<int>(people_.size()) - 1)];
    if (dice < 2) {
      world_.crash();
    } else if (dice < 4) {
      world_.background_stalled = !world_.background_stalled;
      world_.settle();
    } else if (dice < 40) {
      world_.advance(Millis(random_.between(1, dice < 6 ? 70'000 : 3000)));
    } else if (person.client == nullptr || dice < 50) {
      connect(person);
    } else if (dice < 62) {
      person.client->drop(dice % 2 == 0);
    } else {
      speak(person, dice < 200 || person.state.empty() ? any_request() : play(person));
    }
    check();
  }

  // Everybody goes home. Nothing may be left, and every result must have counted once.
  void finish() {
    for (Person& person : people_) {
      if (person.client != nullptr) person.client->drop();
    }
    world_.background_stalled = false;
    world_.advance(10min);
    check();
    CHECK(world_.lobby().status().tables == 0);
    CHECK(world_.hired.empty());
    CHECK(world_.store().tables().empty());
    for (const auto& game : all_games) {
      const std::string csv = contents(world_.leaderboard(std::string(name_of(game))));
      const std::string as_of = server::Standings::from_csv(csv).stamps().at(0);
      CHECK(ascii_lower(csv) == ascii_lower(expected_[game.index()].to_csv(as_of)));
    }
  }

 private:
  struct Person {
    Client* client = nullptr;
    std::string token;
    std::string state;  // The latest, while the game goes on.
    std::optional<int> seq;
  };
  struct Known {
    reply::Table table;
    std::map<int, std::string> views;  // By seq, as anybody saw them.
  };

  template <class T>
  T one_of(std::vector<T> choices) {
    return choices[random_.between(0, static_cast<int>(choices.size()) - 1)];
  }

  void connect(Person& person) {
    request::Hello hello{.name = std::format("P{}", random_.between(0, 19))};
    hello.bot = hello.name == "P0";
    const int way = random_.between(0, 9);
    if (way < 8) hello.token = person.token;
    if (way == 8 && !world_.hired.empty()) hello.token = world_.hired.begin()->first;
    if (person.client != nullptr && hello.token != person.token) person.client->drop();
    person = {&world_.connect(), person.token, {}, {}};
    if (!person.client->say(hello).empty()) person.client->drop();
  }

  std::string any_request() {
    const std::string code = one_of(codes_);
    const Seat seat = random_.between(0, 3);
    const int kind = random_.between(0, 99);
    if (kind < 10) {
      return std::format(
          R"({{"type":"create","game":"{}","watch":{},"options":{{"players":{},"pace":{}{}}}}})",
          one_of<std::string>({"tankwar", "chutes", "zapper"}), kind == 0,
          one_of<int>({1, 2, 2, 2, 3}), one_of<int>({0, 0, 1}),
          one_of<std::string>({"", "", R"(,"seed":4)", R"(,"turn_seconds":0)"}));
    }
    if (kind < 45) return encode(request::Join{code});
    if (kind < 75) return encode(request::Start{});
    return encode(one_of<ClientMessage>(
        {request::Watch{code}, request::End{}, request::Save{}, request::Load{save_},
         request::Rematch{}, request::Rematch{}, request::AddBot{}, request::Remove{seat},
         request::Chat{"hi"}, request::Browse{}, request::Leaderboard{}, request::Quit{},
         request::Quit{{seat}}, request::Undo{}, request::Roll{}, request::Saves{},
         request::Pause{}, request::Resume{}}));
  }

  std::string play(const Person& person) {
    const std::string answer = simple_answer(person.state, person.client->seat.value_or(0));
    return answer.empty() ? encode(request::Undo{}) : answer;
  }

  void speak(const Person& person, const std::string& line) {
    if (person.client->say(line).empty()) return;
    for (const Person& other : people_) {  // A refusal changes nothing.
      if (other.client != nullptr)
        require(other.client->heard.size() == (&other == &person ? 1U : 0U));
    }
  }

  void check() {
    std::set<std::string> names;
    for (Person& person : people_) {
      if (person.client == nullptr) continue;
      for (const auto& message : person.client->heard) {
        std::visit([&](const auto& one) { observe(person, one); }, message);
      }
      for (const Person& other : people_) {
        if (other.token.empty() || other.token == person.token) continue;
        require(!person.client->text.contains(other.token));
      }
      person.client->heard.clear();
      person.client->text.clear();
      if (person.client->closed) {
        person.client = nullptr;
      } else if (person.client->name.starts_with('P')) {
        require(names.insert(person.client->name).second);
      }
    }
    world_.forget_closed_clients();
    for (const auto& match : world_.history().page({0, newest_finished() - finished_}, true).rows) {
      count(match.known().value());
      ++finished_;
    }
  }

  int newest_finished() {
    const auto rows = world_.history().page({0, 1}, true).rows;
    return rows.empty() ? 0 : static_cast<int>(rows[0].id);
  }

  void observe(Person& /*person*/, const auto& /*message*/) {}
  static void observe(Person& person, const reply::Welcome& welcome) {
    person.token = welcome.token;
  }
  void observe(Person& /*person*/, const reply::Saved& saved) { save_ = saved.csv; }
  static void observe(Person& person, const reply::Left& /*left*/) { person.state.clear(); }

  void observe(Person& person, const reply::Joined& joined) {
    person.seq.reset();
    person.state.clear();
    if (std::ranges::count(codes_, joined.match) > 0) return;
    codes_.erase(codes_.begin());
    codes_.push_back(joined.match);
  }

  void observe(Person& /*person*/, const reply::Table& table) {
    Known& known = known_[table.match];
    if (table.phase == Phase::waiting) known.views.clear();
    known.table = table;
  }

  // No state is skipped, and none differs between people or across a crash.
  void observe(Person& person, const reply::State& state) {
    Known& known = known_.at(state.match);
    require(person.seq ? state.seq == *person.seq + 1
                       : known.views.empty() || state.seq >= known.views.rbegin()->first);
    require(known.views.try_emplace(state.seq, view_of(state)).first->second == view_of(state));
    person.seq = state.seq;
    person.state = state.result ? "" : encode(state);
  }

  static std::string view_of(const reply::State& state) {
    return std::visit([](const auto& scene) { return json::to_text(scene.view); }, state.scene);
  }

  void count(const reply::Replay& match) {
    const Known& known = known_.at(match.match);
    for (Seat seat = 0; seat < std::ssize(match.players) && known.table.ranked; ++seat) {
      if (known.table.seats[seat].bot || !match.result.counts_for.contains(seat)) continue;
      expected_[match.game.index()].add(match.players[seat],
                                        {int{match.result.winners.contains(seat)}, 1});
    }
    // The stored record leads to the last state that was seen.
    auto stored = world_.history().read(match.id);
    server::Replayer replayer(match, stored.opening, stored.steps);
    const auto& [seq, view] = *known.views.rbegin();
    require(replayer.lines({seq, 1}, false).contains(view));
  }

  // Catch2's own check is too slow for millions of calls.
  static void require(bool holds, int line = __builtin_LINE()) {
    if (!holds) FAIL("The invariant on line " << line << " is broken.");
  }

  World world_;
  Random random_;
  std::array<Person, 12> people_;
  std::vector<std::string> codes_{"", "", ""};
  std::string save_;
  std::map<std::string, Known> known_;
  std::array<server::Standings, all_games.size()> expected_;
  int finished_ = 0;
};

TEST_CASE("The lobby keeps its promises whatever happens", "[simulation]") {
  const int steps = std::stoi(platform::environment("PARLOR_STEPS").value_or("20000"));
  Simulation simulation(std::stoull(platform::environment("PARLOR_SEED").value_or("1")));
  for (int step = 0; step < steps; ++step) simulation.step();
  simulation.finish();
}

}  // namespace
}  // namespace parlor::test
