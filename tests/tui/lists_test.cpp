// The screens that ask a server for pages: the lobby, the list of replays, and a replay.
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/tui/rig.hpp"

namespace parlor::test {

TEST_CASE("The lobby gives a table's terms before anybody sits down") {
  Rig rig;
  tui::open_lobby(rig.app, rig.visit());
  const std::string held_for = GENERATE("ADA", "Cy");
  rig.say(reply::Tables{{1,
                         0,
                         {{"K7QD",
                           AnyGame(TankWar{}),
                           Phase::waiting,
                           {"Bo", held_for},
                           1,
                           0,
                           {held_for},
                           0.01,
                           0,
                           false,
                           "1 life"}}}});
  CHECK_THAT(rig.screen(), has("1 life, 0.01 s a turn, no animation") && has("1 seat held") &&
                               has("Unranked. Held for " + held_for));
  rig.press(tui::key::enter);
  CHECK_THAT(rig.sent(), has(held_for == "ADA" ? "\"join\"" : "\"watch\""));
}

TEST_CASE("A table that this version does not know is listed, and not entered") {
  Rig rig;
  tui::open_lobby(rig.app, rig.visit());
  const std::string row =
      GENERATE(R"("game":"go","phase":"waiting","players":["Bo",""])",
               R"("game":"chutes","phase":"drafting","players":["Bo",""])",
               R"("game":"chutes","phase":"waiting","players":["Bo","","","",""])");
  rig.say_json(
      R"({"type":"tables","total":1,"offset":0,"rows":[{"match":"K7QD","free_seats":1,"watchers":0,)" +
      row + "}]}");
  CHECK_THAT(rig.screen(), has("K7QD") && has("needs a newer Parlor"));
  rig.sent();
  rig.press(GENERATE(as<tui::Key>{}, tui::key::enter, U'w'));
  CHECK_THAT(rig.screen(), has("Cannot join"));
  CHECK(rig.sent().empty());
}

TEST_CASE("The list of replays pages past damaged rows, and does not play what it does not know") {
  Rig rig;
  tui::open_history(rig.app, rig.visit());
  rig.pass(0ms);
  rig.sent();
  rig.say_json(R"({"type":"history","total":9,"offset":0,"damaged":2,"rows":[{"version":1,"id":7,)"
               R"("match":"K7QD","game":"go","players":["a","b","c","d","Eve"],"finished_at":0,)"
               R"("frames":2,"result":{"winners":[4],"reason":"ko"}}]})");
  CHECK_THAT(rig.sent(), has("\"offset\":3"));
  CHECK_THAT(rig.screen(),
             has("2 damaged games left out") && has("needs a newer Parlor") && has("Eve"));
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("Cannot play it"));
  CHECK(rig.sent().empty());
}

TEST_CASE("A replay plays and is exported although the server cuts its pages") {
  constexpr int frames = 230;
  const int cut_at = GENERATE(1, 37, max_page);
  const bool says_so = GENERATE(true, false);
  Rig rig;
  reply::Replay summary{.id = 7,
                        .match = "K7QD",
                        .game = TankWar{},
                        .players = {"Ada", "Bo"},
                        .result = {{{}, "ended"}},
                        .frames = frames};
  tui::open_replay(rig.app, rig.visit(), summary);
  Random random{1};
  reply::Frame frame{{"K7QD", 0, {}, 0, {}, Scene<TankWar>{TankWar::set_up({}, 2, random)}, {}}};
  const auto serve_until = [&](const std::string& text) {
    json::Document document;
    for (int round = 0; round < 4 * frames && !rig.screen().contains(text); ++round) {
      for (const std::string& line : std::exchange(rig.lines[0].sent, {})) {
        const auto page =
            std::get<request::Replay>(decode_client_message(document.parse(line)).value());
        const int count = std::min(page.count, cut_at);
        if (says_so) summary.page_frames = count;
        rig.say(summary);
        for (frame.seq = page.offset; frame.seq < page.offset + count; ++frame.seq) rig.say(frame);
      }
      rig.pass(2s);
    }
    CHECK_THAT(rig.screen(), has(text));
  };
  rig.press(tui::key::end);
  rig.say(refusal_of("leaderboard", code::too_fast));
  serve_until("Turn");

  const Scratch folder;
  rig.type("e" + (folder / "all.replay").string());
  rig.press(tui::key::enter);
  serve_until("Replay exported");
  const std::string file = contents(folder / "all.replay");
  CHECK(std::ranges::count(file, '\n') == frames + 1);
  CHECK_THAT(file, !has("page_frames"));
}

}  // namespace parlor::test
