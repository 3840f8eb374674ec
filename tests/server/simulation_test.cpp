// Random people do random things to the real lobby, which also crashes now and then.
// PARLOR_STEPS and PARLOR_SEED choose a longer or another run.
#include <format>
#include <ranges>
#include <set>
#include <utility>

#include "platform/system.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "tests/server/whims.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

constexpr const char* eight_tanks =
    R"({"type":"create","game":"tankwar","options":{"players":8,"life":1,"pace":0}})";

class Simulation : Whims {
 public:
  explicit Simulation(std::uint64_t seed) : Whims(seed) {
    world_.settings.max_bots = 10;
    world_.settings.abandon_seconds = 120;
    for (int number = 0; number < 4; ++number) {
      people_[number].device = sign_in::DeviceKey::generate();
      people_[number].name = new_name();
    }
    for (int number = 0; number < 20; ++number) names_.push_back(std::format("P{}", number));
    people_.back().is_screen = true;
  }

  void step() {
    const int dice = random_.between(0, 999);
    Person& person = anybody();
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
    } else if (dice < 66) {
      administer(person);
    } else if (dice < 68) {
      gather(person, dice == 66);
    } else if (dice < 160 || (person.state.empty() && dice < 400)) {
      const std::string name = any_name();
      speak(person, dice % 3 == 0 ? tournament_request(one_of(tournaments_), name)
                                  : social_request(person.invitation, name));
    } else {
      speak(person, dice < 260 || person.state.empty() ? any_request() : play(person));
    }
    check();
  }

  // Everybody goes home. Nothing may be left, and every result must have counted once.
  void finish() {
    for (Person& person : people_) {
      if (person.client != nullptr) person.client->drop();
    }
    world_.background_stalled = false;
    Client& owner = world_.arrive_as_owner("Host", true);
    for (const auto& code : most_played_ | std::views::keys) {  // Or they would wait for a week.
      owner.say(request::Organise{code, OrganiserAction::stop});
    }
    owner.drop();
    world_.advance(10min);
    check();
    check_records();
    CHECK(world_.lobby().status().tables == 0);
    CHECK(world_.hired.empty());
    CHECK(world_.store().tables().empty());
    for (const auto& game : all_games) {
      const std::string csv = contents(world_.leaderboard(std::string(name_of(game))));
      const std::string as_of = server::Standings::from_csv(csv).stamps().at(0);
      CHECK(ascii_lower(csv) == ascii_lower(expected_[game.index()].to_csv(as_of)));
    }
  }

  // How often something has come about.
  int seen(const std::string& what) { return seen_[what]; }

 private:
  struct Person {
    Client* client = nullptr;
    std::string token;
    std::string state;  // The latest, while the game goes on.
    std::optional<int> seq;
    std::string invitation;  // The code of the latest.
    std::optional<sign_in::DeviceKey> device;
    std::string name;  // The one that the device owns.
    bool is_screen = false;
  };
  struct Known {
    reply::Table table;
    std::map<int, std::string> views;  // By seq, as anybody saw them.
  };

  void connect(Person& person) {
    request::Hello hello{.name = one_of(names_)};
    hello.bot = hello.name == "P0";
    const int way = random_.between(0, 9);
    if (way < 8) hello.token = person.token;
    if (way == 8 && !world_.hired.empty()) hello.token = world_.hired.begin()->first;
    if (person.client != nullptr && hello.token != person.token) person.client->drop();
    person.client = &world_.connect();
    person.state.clear();
    person.seq.reset();
    if (person.is_screen) hello = {.narrated = true, .screen = true};
    const std::string error = person.device
                                  ? person.client->sign_in(*person.device, {.name = person.name})
                                  : person.client->say(hello);
    if (!error.empty()) person.client->drop();
  }

  std::string new_name() { return std::format("P{}", ++last_name_); }

  Person& anybody() { return people_[random_.between(0, static_cast<int>(people_.size()) - 1)]; }

  std::string any_name() {
    const Client* client = anybody().client;
    return client == nullptr ? "P1" : client->name;
  }

  bool as_owner(AdminAction action, const std::string& name, const std::string& value = "") {
    Client& owner = world_.arrive_as_owner("Host", true);
    const bool done = owner.say(request::Admin{{}, action, name, value}).empty();
    owner.drop(false);
    return done;
  }

  void administer(const Person& target) {
    using enum AdminAction;
    const std::string name = target.client->name;
    const auto action = one_of<AdminAction>({rename, rename, strike, strike, unstrike, kick});
    const std::string value =
        action == rename ? new_name() : std::to_string(finished_ - random_.between(0, 3));
    if (!as_owner(action, name, value)) return;
    ++seen_[std::string(json::words<AdminAction>[std::to_underlying(action)])];
    if (action != rename) return;
    std::ranges::replace(names_, name, value);
    for (auto& standings : expected_) standings.rename(name, value);
    for (Person& person : people_) {
      if (person.name == name) person.name = value;
    }
  }

  // Chance alone would seldom fill a table for eight, or a tournament.
  void gather(Person& host, bool tournament) {
    const auto ask = [&](Person& person, const std::string& line) {
      if (person.client != nullptr) speak(person, line);
      check();
    };
    ask(host, tournament ? new_tournament() : eight_tanks);
    const std::string code = tournament ? tournaments_.back() : codes_.back();
    for (Person& person : people_) {
      if (tournament && random_.between(0, 1) == 0) continue;
      if (!tournament && &person != &host) ask(person, encode(request::Quit{}));
      ask(person, encode(request::Join{code}));
    }
    for (int bots = 0; bots < 3 && !tournament; ++bots) ask(host, encode(request::AddBot{}));
    ask(host, encode(request::Start{}));
  }

  std::string any_request() {
    const std::string code = one_of(codes_);
    const Seat seat = random_.between(0, 3);
    const int kind = random_.between(0, 99);
    if (kind < 10) {
      return std::format(
          R"({{"type":"create","game":"{}","watch":{},"options":{{"players":{},"pace":{}{}}}}})",
          one_of<std::string>({"tankwar", "chutes", "zapper"}), kind == 0,
          one_of<int>({1, 2, 2, 2, 3, 8}), one_of<int>({0, 0, 1}),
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
      require(!person.is_screen || !person.client->seat);
      person.client->heard.clear();
      person.client->text.clear();
      if (person.client->closed) {
        person.client = nullptr;
      } else if (person.client->name.starts_with('P')) {
        require(names.insert(person.client->name).second);
      }
    }
    played_before_ = most_played_;
    world_.forget_closed_clients();
    for (const auto& match : world_.history().page({0, newest_finished() - finished_}, true).rows) {
      count(match.known().value());
      ++finished_;
    }
  }

  // No tournament is left over, and the ratings are what a fresh count gives.
  void check_records() {
    Client& reader = world_.arrive("Reader");
    reader.say(request::Tournaments{{0, max_page}});
    for (const auto& row : reader.last<reply::Tournaments>().rows) {
      CHECK(row.phase == TournamentPhase::finished);
    }
    const auto ratings = [&] {
      world_.advance(1min);
      std::string pages;
      for (const auto& game : all_games) {
        reader.say(request::Ratings{{0, max_page}, game});
        pages += encode(reader.last<reply::Ratings>());
      }
      return pages;
    };
    as_owner(AdminAction::unstrike, "", "1");
    const std::string before = ratings();
    CHECK(as_owner(AdminAction::strike, "", "1"));
    CHECK(as_owner(AdminAction::unstrike, "", "1"));
    CHECK(ratings() == before);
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
    if (joined.match == person.invitation) ++seen_["accepted invitation"];
    if (person.is_screen) ++seen_["screen at a table"];
    remember(codes_, joined.match);
  }

  static void remember(std::vector<std::string>& latest, const std::string& code) {
    if (std::ranges::contains(latest, code)) return;
    latest.erase(latest.begin());
    latest.push_back(code);
  }

  static void observe(Person& person, const reply::Invited& invited) {
    require(!person.is_screen);
    if (invited.open) person.invitation = invited.match;
  }

  // It never goes back, even across a crash, and nobody is in it twice or at two of its tables.
  void observe(Person& /*person*/, const reply::Tournament& news) {
    int played = 0;
    std::set<std::string> names;
    for (const auto& row : news.standings) {
      played += row.played;
      require(names.insert(row.name).second && row.wins <= row.played);
    }
    for (const auto& game : news.live) {
      for (const std::string& name : game.players) require(names.erase(name) == 1);
    }
    require(std::ranges::is_sorted(news.standings, {}, &reply::EntrantRow::rank));
    const auto [known, is_new] = most_played_.try_emplace(news.code, 0);
    if (is_new) remember(tournaments_, news.code);
    require(played >= played_before_[news.code]);
    known->second = std::max(known->second, played);
    if (played > 0 && news.phase == TournamentPhase::finished) ++seen_["finished tournament"];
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
    require(match.result.places.size() == match.players.size());
    if (match.players.size() == 8) ++seen_["eight tanks"];
    if (!known_.contains(match.match)) {  // A tournament's bots, with nobody watching.
      return require(std::ranges::none_of(match.players,
                                          [](const auto& name) { return name.starts_with('P'); }));
    }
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
  std::array<Person, 14> people_;
  std::vector<std::string> names_;  // For those with no key.
  int last_name_ = 100;
  std::vector<std::string> tournaments_{"", ""};
  // By tournament: games in its standings, as anybody saw them, and the same a step ago.
  std::map<std::string, int> most_played_;
  std::map<std::string, int> played_before_;
  std::map<std::string, int> seen_;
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
  for (const char* what : {"accepted invitation", "eight tanks", "finished tournament", "rename",
                           "screen at a table", "strike"}) {
    CAPTURE(what);
    CHECK(simulation.seen(what) > 0);
  }
}

}  // namespace
}  // namespace parlor::test
