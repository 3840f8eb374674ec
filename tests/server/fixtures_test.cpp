// What each released version wrote, which every later version must open whole.
// The files in tests/fixtures are never rewritten: a new format gets a new folder.
#include <fstream>

#include "protocol/json/reader.hpp"
#include "protocol/replay_file.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"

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

// Without the times, which depend on the pace.
std::string position_in(reply::State state) {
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

}  // namespace
}  // namespace parlor::test
