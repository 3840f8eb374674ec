// What each released version wrote, which every later version must open whole.
// The files in tests/fixtures are never rewritten: a new format gets a new folder.
#include "tests/server/fixtures.hpp"

#include <fstream>

#include "protocol/json/reader.hpp"
#include "protocol/replay_file.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

struct Unfinished {
  std::string token;
  reply::State state;

  static void fields(auto& f, auto& m) {
    f("token", m.token);
    f("state", m.state);
  }
};

// Without the times, which depend on the pace, or the places and fates, which 1.0 did not have.
std::string position_in(reply::State state) {
  if (state.result) state.result = PlacedResult{static_cast<Result&>(*state.result)};
  if (auto* scene = std::get_if<Scene<TankWar>>(&state.scene)) {
    for (auto& tank : scene->view.tanks) tank = {tank.pose, tank.life};
  }
  state.busy_ms = 0;
  state.deadline_ms.reset();
  return encode(state);
}

TEST_CASE("Stored data from every release opens whole") {
  const Path folder = source_file(std::string("tests/fixtures/") + GENERATE("1.0"));
  World world([&](World& one) {
    std::filesystem::copy(folder, one.dir.path(), std::filesystem::copy_options::recursive);
  });
  const auto unfinished = json::from_text<Unfinished>(contents(folder / "unfinished.json"));
  Client& ada = world.come_back(unfinished.token);
  CHECK(ada.state().seq == unfinished.state.seq);
  CHECK(ada.view<Chutes>() == std::get<Scene<Chutes>>(unfinished.state.scene).view);

  for (const auto& game : all_games) {
    const std::string name(name_of(game));
    ReplayFile file(std::make_unique<std::ifstream>(folder / (name + ".jsonl")));
    for (int seq = 0; seq < file.header().frames; ++seq) {
      ada.say(request::Replay{{seq, 1}, file.header().id});
      REQUIRE(position_in(ada.last<reply::Frame>()) == position_in(file.frame(seq)));
    }
    ada.say(request::Leaderboard{{}, game});
    const auto board = ada.last<reply::Leaderboard>();
    REQUIRE(board.total == 2);
    CHECK(std::ranges::count(board.rows, "Zoë, \"Z\"", &reply::Standing::name) == 1);
    CHECK(board.you->played == 1);
  }

  ada.say(request::Quit{});
  CHECK(ada.say(request::Load{contents(folder / "save.csv")}).empty());
  CHECK(ada.last<reply::Table>().ranked);
  CHECK(std::get<chutes::View>(ada.last<reply::Table>().start).roll);
}

// 1.0-killed is what three 1.0 servers left when they were killed: the main one, extra/2 and
// extra/3. Tank War's last two scores had just reached the CSV, and one each of Bug Zapper and
// Chutes & Ladders had not. Beside data/ is what 1.0 itself answered, and caught-up/ has the
// leaderboards that it wrote when it was started again.
Path killed_1_0(const std::string& name) {
  return source_file("tests/fixtures/1.0-killed/" + name);
}

void copy_killed_1_0(World& world) {
  std::filesystem::copy(killed_1_0("data"), world.dir.path(),
                        std::filesystem::copy_options::recursive);
}

TEST_CASE("Every match that 1.0 had in progress goes on, in extra folders too") {
  World world(copy_killed_1_0);
  if (GENERATE(false, true)) world.crash();
  std::ifstream lines(killed_1_0("seats.jsonl"));
  int matches = 0;
  for (std::string line; std::getline(lines, line); ++matches) {
    const auto match = json::from_text<Interrupted>(line);
    Client& first = world.come_back(match.tokens.at(0));
    Client& second = world.come_back(match.tokens.at(1));
    CHECK(first.match() == match.state.match);
    CHECK(second.seat == 1);
    CHECK(first.state().seq == match.state.seq);
    std::visit([&]<Game G>(const Scene<G>& scene) { CHECK(first.view<G>() == scene.view); },
               match.state.scene);
    world.play_out(first, second);
  }
  CHECK(matches == 7);
}

TEST_CASE("The histories of 1.0's servers become one, in the order of finishing") {
  World world(copy_killed_1_0);
  Client& ada = world.arrive("Ada");
  ada.say(request::History{});
  const auto history = ada.last<reply::History>();
  REQUIRE(history.total == 9);
  for (int id = 1; id <= history.total; ++id) {
    ReplayFile file(
        std::make_unique<std::ifstream>(killed_1_0("replays/" + std::to_string(id) + ".jsonl")));
    const auto& row = history.rows.at(history.total - id);
    CHECK(row.id == id);
    CHECK(row.players == file.header().players);
    CHECK(row.finished_at == file.header().finished_at);
    for (int seq = 0; seq < file.header().frames; ++seq) {
      ada.say(request::Replay{{seq, 1}, id});
      REQUIRE(position_in(ada.last<reply::Frame>()) == position_in(file.frame(seq)));
    }
    CHECK(row.result.places == ada.last<reply::Frame>().result->places);
  }
}

TEST_CASE("The leaderboards catch up as 1.0's would have, once") {
  World world(copy_killed_1_0);
  for (int run = 0; run < 2; ++run, world.crash()) {
    world.advance(10s);
    for (const auto& game : all_games) {
      const std::string name(name_of(game));
      std::ifstream rows(killed_1_0("caught-up/" + name + ".csv"));
      const std::string written = contents(world.leaderboard(name));
      std::ptrdiff_t count = 0;
      for (std::string row; std::getline(rows, row); ++count) {
        CHECK_THAT(written, has(row.substr(0, row.rfind(',') + 1)));
      }
      CHECK(std::ranges::count(written, '\n') == count);
    }
  }
}

TEST_CASE("Everybody at a table that 1.0 saved finds the save, still ranked") {
  const auto [name, file] = GENERATE(table<std::string, std::string>({{"Ada", "save.csv"},
                                                                      {"mary ann", "save.csv"},
                                                                      {"Cy", "extra-save.csv"},
                                                                      {"Bob", "extra-save.csv"}}));
  World world(copy_killed_1_0);
  Client& client = world.arrive(name);
  client.say(request::Saves{});
  REQUIRE(client.last<reply::Saves>().rows.size() == 1);
  CHECK(client.last<reply::Saves>().rows[0].csv == contents(killed_1_0(file)));
  CHECK(client.say(request::Load{contents(killed_1_0(file))}).empty());
  CHECK(client.last<reply::Table>().ranked);
}

// What fixtures_maker.cpp left, for each release since 2.0.
struct Release {
  Path folder = source_file(std::string("tests/fixtures/") + GENERATE("2.0"));
  Belongings evening = json::from_text<Belongings>(contents(folder / "evening.json"));
  World world{[this](World& one) { copy_to(one.dir.path()); }};

  void copy_to(const Path& data_dir) const {
    std::filesystem::copy(folder / "data", data_dir, std::filesystem::copy_options::recursive);
  }
  Client& sign_in(const std::string& name) {
    return world.arrive(name, sign_in::DeviceKey::from_secret(evening.secret_key).value());
  }
};

TEST_CASE_METHOD(Release, "A release's names, records and save read as they did", "[fixtures]") {
  CHECK(world.connect().sign_in(sign_in::DeviceKey::generate(), {.name = "Ada"}) == "name_owned");
  Client& ada = sign_in("Ada");
  std::ifstream lines(folder / "answers.jsonl");
  json::Document document;
  int answers = 0;
  for (std::string asked, told; std::getline(lines, asked) && std::getline(lines, told);) {
    ada.heard.clear();
    ada.say(asked);
    CHECK(encode(ada.heard.at(0)) == encode(decode_server_message(document.parse(told)).value()));
    ++answers;
  }
  CHECK(answers > 10);

  for (const auto& entry : std::filesystem::directory_iterator(folder / "replays")) {
    ReplayFile file(std::make_unique<std::ifstream>(entry.path()));
    for (int seq = 0; seq < file.header().frames; ++seq) {
      ada.say(request::Replay{{seq, 1}, file.header().id});
      REQUIRE(encode(ada.last<reply::Frame>()) == encode(file.frame(seq)));
    }
  }
  CHECK(ada.say(request::Load{contents(folder / "save.csv")}).empty());
  CHECK(ada.last<reply::Table>().ranked);
}

TEST_CASE_METHOD(Release, "A release's unfinished match and tournament go on", "[fixtures]") {
  std::vector<Client*> tanks;
  tanks.reserve(evening.crowd.tokens.size());
  for (const auto& token : evening.crowd.tokens) tanks.push_back(&world.come_back(token));
  REQUIRE(tanks.size() == 8);
  CHECK(tanks[7]->seat == 7);
  CHECK(tanks[7]->view<TankWar>() == std::get<Scene<TankWar>>(evening.crowd.state.scene).view);
  while (!tanks[0]->state().result) {
    const std::string state = encode(tanks[0]->state());
    for (Client* tank : tanks) {
      const std::string answer = simple_answer(state, tank->seat.value());
      if (!answer.empty()) REQUIRE(tank->say(answer).empty());
    }
  }

  Client& cy = sign_in("Cy");
  Client& di = sign_in("Di");
  world.play_out(cy, di);
  world.advance(1s);
  CHECK(cy.last<reply::Tournament>().phase == TournamentPhase::finished);
  CHECK(cy.last<reply::Tournament>().standings.at(0).played == 2);
}

TEST_CASE_METHOD(Release, "A rename reaches the leaderboard even after a crash", "[fixtures]") {
  world.background_stalled = true;
  REQUIRE(world.arrive_as_owner("Host", true)
              .say(request::Admin{{}, AdminAction::rename, "Ada", "Eve"})
              .empty());
  world.background_stalled = false;
  world.crash();
  world.advance(1s);
  CHECK_THAT(contents(world.leaderboard("chutes")), has("Eve,") && !has("Ada,"));
}

TEST_CASE_METHOD(Release, "A release's server keeps its certificate", "[fixtures]") {
  Server server;
  server.kill();
  std::filesystem::remove_all(server.data_dir());
  copy_to(server.data_dir());
  server.start();
  CHECK(Peer(server.address(), Peer::Carrier::tls).tls().peer_fingerprint() == evening.fingerprint);
}

}  // namespace
}  // namespace parlor::test
