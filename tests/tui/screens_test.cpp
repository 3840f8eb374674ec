#include "client/tui/app/dialog.hpp"
#include "tests/support/catch.hpp"
#include "tests/tui/rig.hpp"

namespace parlor::test {

using namespace std::chrono_literals;

TEST_CASE("The rules of each game fit the smallest screen") {
  for (const auto& game : all_games) {
    Rig rig;
    tui::show_rules(rig.app, game);
    const std::string rules = tui::rules_text(game);
    CHECK_THAT(rig.screen(), has(tui::wrap(rules, 72).back()));
  }
}

TEST_CASE("A dialog widens to keep a path on one line") {
  Rig rig;
  const std::string path = "/" + std::string(68, 'x');
  tui::tell(rig.app, "Saved", "It is in " + path + "\nGo on.");
  CHECK_THAT(rig.screen(), has(path));
}

TEST_CASE("The set-up form offers only what the rules allow") {
  Rig rig;
  const auto visit = rig.visit();
  tui::open_setup(rig.app, Zapper{}, tui::Mode::alone, visit);
  rig.type("21");
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("Choose from 5 to 20 bugs"));
  rig.press(tui::key::escape);

  tui::open_setup(rig.app, Chutes{}, tui::Mode::shared_keyboard, visit);
  rig.type("5");
  CHECK_THAT(rig.screen(), has("Player B") && !has("Player C"));
  rig.type("3");
  CHECK_THAT(rig.screen(), has("Player C") && !has("Player D"));
  for (int step = 0; step < 3; ++step) rig.press(tui::key::down);
  rig.type("ADA");
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("Each player needs a different name"));
  CHECK(rig.sent().empty());
}

TEST_CASE("Join lists what answers, says what to check, and asks for what it needs") {
  Rig rig;
  tui::open_join(rig.app);
  CHECK_THAT(rig.screen(), has("Looking for servers"));
  rig.pass(2s);
  CHECK_THAT(rig.screen(), has("TCP port 7420 and UDP port 7420"));
  rig.found = {{{"10.0.0.7", 7421}, {.id = "1", .name = "Den", .players = 3}, {}}};
  CHECK_THAT(rig.screen(), has("Den") && has("10.0.0.7:7421"));

  rig.press(tui::key::enter);
  rig.trouble({false, std::string(code::bad_password), "This server needs a password."});
  rig.type("hush");
  CHECK_THAT(rig.screen(), has("••••") && !has("hush"));
  rig.press(tui::key::enter);
  rig.trouble({false, std::string(code::name_taken), "Choose another name."}, 1);
  rig.type("Cy");
  rig.press(tui::key::enter);
  CHECK(rig.lines.at(2).hello.name == "Cy");
  CHECK(rig.lines.at(2).hello.password == "hush");
}

TEST_CASE("Choosing a listed server drops the typed address") {
  Rig rig;
  rig.found = {{{"10.0.0.7", 7421}, {.id = "1", .name = "Den"}, {}}};
  tui::open_join(rig.app);
  rig.type("typo");
  rig.press(tui::key::down);
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("Connecting to 10.0.0.7:7421"));
}

TEST_CASE("The lobby's selection stays on its table") {
  Rig rig;
  tui::open_lobby(rig.app, rig.visit());
  const reply::TableRow older{"OLD1", AnyGame(Chutes{}), Phase::waiting, {"Bo", ""}, 1};
  rig.say(reply::Tables{{1, 0, {older}}});
  rig.say(
      reply::Tables{{2, 0, {{"NEW2", AnyGame(TankWar{}), Phase::playing, {"Cy", "Di"}}, older}}});
  CHECK_THAT(rig.screen(), has("Cy and Di") && has("1 seat free"));
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has("\"join\",\"match\":\"OLD1\""));
}

}  // namespace parlor::test
