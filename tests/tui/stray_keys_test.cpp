// No key that is typed by the way loses a game, a turn or a result.
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

using namespace std::chrono_literals;

// Prose, mashing, a held key or a paste, at any speed. Stops if `goes_on` is false after a key.
void type_carelessly(Rig& rig, Random& random, const std::function<bool()>& goes_on) {
  static constexpr std::array prose{
      "hey\n",      "quick reply\n",    "yes, exactly\n", "sorry, quit it\n",
      "easy game ", "Queen X-ray 42\n", "say\n\ny"};
  std::u32string keys = U"qesxyqesxyabdghijklmnprtuw0129QY  \n\n\n\t\033";
  keys += {tui::key::left, tui::key::right, tui::key::up, tui::key::down};
  const auto any_of = [&](const auto& all) {
    return all[random.between(0, static_cast<int>(all.size()) - 1)];
  };
  for (int burst = 0; burst < 25; ++burst) {
    std::u32string typed;
    const int kind = random.between(0, 3);
    const std::string_view sentence = any_of(prose);
    if (kind == 0) typed.assign(sentence.begin(), sentence.end());
    while (kind == 1 && typed.size() < 12) typed += any_of(keys);
    if (kind == 2) typed.assign(8, any_of(keys));
    if (kind == 3) rig.app.paste("qy\ney\n\031", rig.app.now());
    const Millis gap(any_of(std::array{0, 30, 150, 1500}));
    for (const tui::Key pressed : typed) {
      rig.press(pressed);
      rig.pass(gap);
      if (!goes_on()) return;
    }
  }
}

}  // namespace

TEMPLATE_TEST_CASE("Careless typing confirms nothing that is final", "", TankWar, Chutes, Zapper) {
  const std::string role = GENERATE("host", "guest", "shared keyboard", "host with one away",
                                    "host before the start", "cut off");
  const int seed = GENERATE(range(0, 12));
  CAPTURE(role, seed);
  TableFor<TestType> at(
      {}, role == "shared keyboard" ? with_bo() : tui::TablePlan{request::Join{"K7QD"}});
  if (role == "shared keyboard") at.seat_bo_here();
  if (role == "guest") at.table.host = "Bo";
  if (role == "host with one away") at.table.seats[1].presence = Presence::away;
  at.rig.say(at.table);
  if (role != "host before the start") at.publish();
  if (role == "cut off") at.rig.trouble({true, "", "The link is lost."});

  Random random(seed);
  type_carelessly(at.rig, random, [&] { return at.rig.app.running(); });
  CHECK(at.rig.app.running());
  for (std::size_t line = 0; line < at.rig.lines.size(); ++line) {
    const std::string sent = at.rig.sent(line);
    for (const std::string type : {"quit", "end", "remove", "save", "start"})
      CHECK_THAT(sent, !has("\"type\":\"" + type + "\""));
  }
}

TEST_CASE("Somebody who means it is told the key, which works") {
  const auto [pressed, request] =
      GENERATE(table<tui::Key, std::string>({{U'q', "quit"}, {U'e', "end"}, {U'x', "remove"}}));
  TableFor<TankWar> at;
  at.table.seats[1].presence = Presence::away;
  at.rig.say(at.table);
  at.publish();
  at.rig.press(pressed);
  CHECK_THAT(at.rig.screen(), has("[ Ctrl-Y: "));
  at.rig.press(tui::confirm_key);
  CHECK_THAT(at.rig.sent(), has(request));
}

TEST_CASE("A slip beside W costs no turn") {
  TableFor<TankWar> at;
  at.publish();
  at.rig.type(GENERATE("qa", "ea", "qeqa"));
  CHECK_THAT(at.rig.sent(), has("\"left\""));
  CHECK_THAT(at.rig.screen(), !has("Keep playing"));
}

TEST_CASE("Keys of play do not pick from the result, which stays on the board") {
  TableFor<TankWar> at;
  at.publish();
  at.play(1, {Verb::quit});
  const tui::Key pressed = GENERATE(as<tui::Key>{}, U'l', tui::key::enter);
  const Millis gap = GENERATE(30ms, 700ms);
  for (int repeat = 0; repeat < 100; ++repeat) {
    at.rig.press(pressed);
    at.rig.pass(gap);
  }
  CHECK(at.rig.sent().empty());
  CHECK_THAT(at.rig.screen(), has("[ Play again ]"));
  at.rig.press(tui::key::escape);
  CHECK_THAT(at.rig.screen(), has("Ada wins") && !has("[ Play again ]"));
}

TEST_CASE("Quick Spaces do not run on into the next person's turn") {
  TableFor<Chutes> at({}, with_bo());
  at.seat_bo_here();
  at.publish();
  const Millis gap = GENERATE(30ms, 150ms, 350ms);
  for (const Verb verb : {Verb::roll, Verb::move}) {
    at.rig.press(U' ');
    CHECK_FALSE(at.rig.sent().empty());
    at.play(0, {verb});
    at.rig.pass(gap);
  }
  for (int repeat = 0; repeat < 40; ++repeat) {
    at.rig.press(U' ');
    at.rig.pass(gap);
  }
  CHECK(at.rig.sent(1).empty());
  CHECK_THAT(at.rig.screen(), has("Bo is next"));
  at.rig.pass(400ms);
  at.rig.press(U' ');
  CHECK_THAT(at.rig.sent(1), has("roll"));
}

TEST_CASE("Of two shots typed during one zap, the first is fired and the second kept") {
  TableFor<Zapper> at;
  at.play(0, {Verb::move, {1, 1}});
  at.play(1, {Verb::move, {1, 1}});
  for (const char* aim : {"10 20", "30 40"}) {
    at.rig.type(aim);
    at.rig.press(tui::key::enter);
  }
  CHECK_THAT(at.rig.screen(), has("Not fired") && has("» 30 40"));
  at.rig.pass(1s);
  CHECK_THAT(at.rig.sent(), has("\"x\":10,\"y\":20"));
}

}  // namespace parlor::test
