// What the menus offer, remember and keep up to date.
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/tui/rig.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

// The set-up form in a run of its own, with its state in `folder`.
std::unique_ptr<Rig> run_at_setup(const Path& folder, AnyGame game, tui::Mode mode) {
  auto rig = std::make_unique<Rig>();
  rig->profile = tui::Profile(folder);
  tui::open_setup(rig->app, game, mode, rig->visit());
  return rig;
}

void press_all(Rig& rig, std::initializer_list<tui::Key> all) {
  for (const tui::Key one : all) rig.press(one);
}

}  // namespace

TEST_CASE("Set-up remembers its answers for each game and mode") {
  using namespace tui::key;
  const Scratch folder;
  {
    const auto first = run_at_setup(folder.path(), Chutes{}, tui::Mode::against_bot);
    press_all(*first, {U'3', down, down, right, up, up, up, right, up, up, right});
    CHECK_THAT(first->screen(), has("Relaxed") && has("quick start") && has("hard bot"));
    first->press(enter);
    CHECK_THAT(first->sent(), has(R"("turn_seconds":0)") && has(R"("entry":"any")"));
  }
  const auto again = run_at_setup(folder.path(), Chutes{}, tui::Mode::against_bot);
  CHECK_THAT(again->screen(),
             has("Relaxed") && has("quick start") && has("hard bot") && has("Player C"));
  CHECK_THAT(run_at_setup(folder.path(), Chutes{}, tui::Mode::demo)->screen(), !has("Relaxed"));
  CHECK_THAT(run_at_setup(folder.path(), Zapper{}, tui::Mode::against_bot)->screen(),
             !has("Relaxed"));
}

TEST_CASE("Answers that are damaged or out of date give the usual form") {
  const Scratch folder;
  const std::string usual = run_at_setup(folder.path(), Zapper{}, tui::Mode::alone)->screen();
  std::filesystem::create_directory(folder / "forms");
  platform::write_file(folder / "forms/zapper-alone.json",
                       GENERATE(as<std::string>(), "", "{", "[]", R"({"answers":[7]})",
                                R"({"answers":[{"label":"Moths","text":"7"}]})",
                                R"({"answers":[{"label":"Bugs","text":"700"}]})",
                                R"({"answers":[{"label":"Players","choice":"3"}]})",
                                R"({"answers":[{"label":"Animation","choice":"warp"}]})"));
  CHECK(run_at_setup(folder.path(), Zapper{}, tui::Mode::alone)->screen() == usual);
}

TEST_CASE("Classic Chutes neither offers nor asks for what it does not use") {
  using namespace tui::key;
  Rig rig;
  tui::open_setup(rig.app, Chutes{}, tui::Mode::against_bot, rig.visit());
  press_all(rig, {up, up, up, right, up, right, up});
  CHECK_THAT(rig.screen(), has("one from 1 to 12") && has("quick start"));
  rig.press(right);
  CHECK_THAT(rig.screen(), has("classic") && !has("Dice") && !has("Entering"));
  rig.press(enter);
  CHECK_THAT(rig.sent(), has("classic") && !has("dice") && !has("any"));
}

TEST_CASE("Create a table begins at the menu's game, and then at the last one made") {
  using namespace tui::key;
  Rig rig;
  tui::open_menu(rig.app);
  press_all(rig, {U'3', U'j'});
  const auto visit = rig.visit();
  tui::open_lobby(rig.app, visit);
  press_all(rig, {U'c', enter});
  CHECK_THAT(rig.screen(), has("Bugs"));
  press_all(rig, {escape, U'c', U'2', enter});
  tui::open_lobby(rig.app, visit);
  press_all(rig, {U'c', enter});
  CHECK_THAT(rig.screen(), has("Variant"));
}

TEST_CASE("An open leaderboard asks again, one question at a time") {
  Rig rig;
  const auto answer = [&](const std::string& name) {
    reply::Leaderboard board;
    board.game = Zapper{};
    board.rows.emplace_back().name = name;
    rig.say(board);
  };
  tui::open_leaderboard(rig.app, Zapper{}, rig.visit());
  rig.sent();
  answer("Bo");
  rig.pass(2s);
  CHECK(rig.sent().empty());
  rig.pass(1s);
  CHECK_THAT(rig.sent(), has("leaderboard"));
  rig.pass(1min);
  CHECK(rig.sent().empty());
  CHECK_FALSE(rig.app.wake_time());
  CHECK_THAT(rig.screen(), has("Bo"));

  SECTION("after an answer") {}
  SECTION("after a refusal") { rig.say(refusal_of("leaderboard", code::too_fast, "Wait.")); }
  SECTION("after a lost link") {
    rig.trouble({true, "", "Wait."});
    rig.say(reply::Welcome{.token = "token", .name = "Ada", .server = "Den"});
    rig.pass(3s);
    CHECK_THAT(rig.sent(), has("leaderboard"));
  }
  answer("Cy");
  CHECK_THAT(rig.screen(), has("Cy") && !has("Wait."));
}

TEST_CASE("Load lists the players of a file, and marks one that is no save") {
  const Scratch home;
  const Path saves = home / "share/parlor/saves";
  std::filesystem::create_directories(saves);
  std::filesystem::copy(source_file("tests/fixtures/1.0/save.csv"), saves / "friday.csv");
  platform::write_file(saves / "shopping.csv", GENERATE("milk,2\n", "\xff\xfe", ""));
  Terminal terminal(home, as_ada());
  terminal.expect("Play a bot");
  terminal.type("o");
  terminal.expect("friday.csv                   Ada and Zoë");
  CHECK_NOTHROW(terminal.expect("shopping.csv                 (not a saved game)"));
}

TEST_CASE("Load lists the players of the server's copies") {
  Rig rig;
  tui::open_saves(rig.app, rig.visit());
  reply::Saves copies;
  copies.rows.emplace_back().csv = contents(source_file("tests/fixtures/1.0/save.csv"));
  rig.say(copies);
  rig.press(tui::key::end);
  CHECK_THAT(rig.screen(), has("A copy that the server kept  Ada and Zoë"));
}

}  // namespace parlor::test
