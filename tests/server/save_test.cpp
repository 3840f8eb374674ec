#include "server/saves/saved_games.hpp"
#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

const std::string small_save = R"(item,value,name,tile,to,undos,rerolls,moves,bot,left
version,1,,,,,,,,
game,chutes,,,,,,,,
variant,standard,,,,,,,,
dice,2d6,,,,,,,,
turn_seconds,7.5,,,,,,,,
pace,0,,,,,,,,
turns_played,9,,,,,,,,
current_player,2,,,,,,,,
roll,3+4,,,,,,,,
player,1,'=Ada,28,,3,4,1>4 25>28,,
player,2,Bob,0,,3,5,,,
player,3,Hard bot,9,,0,0,,hard,
ladder,,,4,25,,,,,
chute,,,40,3,,,,,
jumps,2,,,,,,,,
)";

std::string with(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.contains(from));
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_CASE("A save reads the same however it was saved") {
  const std::string csv = GENERATE(
      as<std::string>(), std::string(small_save), "\xEF\xBB\xBF" + with(small_save, "\n", "\r\n"),
      with(with(small_save, ",", ";"), "7.5", "7,5"), with(small_save, ",", "\t"),
      with(small_save, ",", " , "), "Our game,Friday\n\n" + with(small_save, "\n", "\n,,\n"),
      with(with(with(small_save, "item,value", "Item,VALUE"), "standard", "Standard"), "hard,",
           "HARD,"),
      "," + with(small_save, "\n", "\n,"), with(small_save, ",,,,,,,,\n", "\n"));
  CAPTURE(csv);
  CHECK(write_save(read_save(csv)) == small_save);
}

TEST_CASE("A save has a BOM if it holds anything but ASCII, and its names stay as they are") {
  const std::string csv = with(with(small_save, "'=Ada", "Zoë  B"), "Bob", "Zoë\u3000B");
  CHECK(write_save(read_save(csv)) == std::string(platform::byte_order_mark) + csv);
  // As 1.0 stored it.
  CHECK(server::save_digest(read_save(csv)) ==
        "1044c01e7653b3932542ca5dbeb352d78a1b2d722517a6a62b6e65556cd68559");
}

TEST_CASE("A save that breaks the rules is refused with its line and the reason") {
  std::string wall;
  for (int tile = 80; tile < 92; ++tile) {
    wall += "chute,,," + std::to_string(tile) + "," + std::to_string(tile - 30) + "\n";
  }
  const auto [from, to, cause] = GENERATE_REF(table<std::string, std::string, std::string>({
      {"40,3", "40,25", "Line 15: tile 25 is used twice"},
      {"28,,3,4", "28,,4,4", "Line 11: undos must be a whole number from 0 to 3"},
      {"28,,3,4", "28,,3,6", "Line 11: rerolls"},
      {"28,,3,4", "28,,1,4", "Line 11: there are more moves than undos"},
      {"jumps,2", wall + "jumps,14", "Line 27: the board cannot be won"},
      {"4,25", "25,4", "Line 14: a ladder must lead up"},
      {"Bob,0", "Bob,40", "Line 12: a pawn cannot stay on 40"},
      {"Bob,0", "Bob,100", "Line 12: tile"},
      {"Bob", "=ADA", "Line 12: two players share a name"},
      {"player,2,Bob", "player,1,Bob", "Line 12: two players have this number"},
      {"25>28", "24>28", "Line 11: a move to 4 does not leave the pawn on 24"},
      {"1>4 25>28", "8>28", "Line 11: no roll leads"},
      {"3+4", "3+7", "Line 10: a die"},
      {"3+4", "5", "Line 10: a roll has a number for each die"},
      {"current_player,2", "current_player,4", "Line 9"},
      {"2d6", "1d6", "Line 5"},
      {"version,1", "version,2", "Line 2: a newer Parlor"},
      {"pace,0", "pace,0\npace,1", "Line 8: \"pace\" is on line 7 too"},
      {"pace,0", "pace,0\ncheat,1", "Line 8: a save has no such item"},
      {"chute,,,40,3,,,,,\n", "", "Line 15: the file has 1 ladders and chutes"},
      {"jumps,2,,,,,,,,\n", "", "no \"jumps\" row"},
      {",undos", ",undone", "Line 1: the column \"undos\" is missing"},
      {"item,value", "a,b", "not a saved game"},
  }));
  CHECK_THROWS_WITH(read_save(with(small_save, from, to)), has(cause));
}

TEST_CASE("Save then load goes on from exactly there") {
  World world;
  const std::string options = GENERATE("", R"(,"dice":"1d12")", R"(,"variant":"classic")");
  auto [ada, bob] = world.start(create_line("chutes", options));
  CHECK(ada.last<reply::Table>().ranked);
  while (!ada.state().result) {
    for (int step = 0; step < 7 && !ada.state().result; ++step) {
      Client& current = ada.state().waiting.contains(0) ? ada : bob;
      current.say(simple_answer(encode(ada.state()), *current.seat));
    }
    if (ada.state().result) break;
    const auto position = ada.view<Chutes>();
    ada.say(request::Save{});
    REQUIRE(ada.last<reply::Left>().reason == LeaveReason::saved);
    REQUIRE(world.lobby().status().tables == 0);

    ada.say(request::Load{ada.last<reply::Saved>().csv});
    bob.say(request::Join{ada.match()});
    ada.say(request::Start{});
    auto loaded = bob.view<Chutes>();
    REQUIRE(std::ranges::is_permutation(loaded.board.jumps, position.board.jumps));
    loaded.board.jumps = position.board.jumps;
    REQUIRE(loaded == position);
    world.advance(20ms);
  }
  ada.say(request::Leaderboard{{}, Chutes{}});
  CHECK(ada.last<reply::Leaderboard>().you->played == 1);
}

TEST_CASE("One save cannot be won twice") {
  World world;
  auto [ada, bob] = world.start(create_line("chutes"));
  ada.say(request::Save{});
  const std::string csv = ada.last<reply::Saved>().csv;
  world.crash();
  Client& host = world.arrive("ada");
  Client& guest = world.arrive("BOB");
  host.say(request::Saves{});
  CHECK(host.last<reply::Saves>().rows.at(0).csv == csv);
  const auto play = [&](const std::string& text) {
    guest.say(request::Load{text});
    CHECK(guest.seat == 1);
    host.say(request::Join{guest.match()});
    guest.say(request::Start{});
    const bool ranked = host.last<reply::Table>().ranked;
    world.play_out(host, guest);
    return ranked;
  };
  CHECK_FALSE(play(with(csv, "Bob,0", "Bob,1")));
  CHECK_FALSE(play(with(csv, "turn_seconds,10", "turn_seconds,3")));
  CHECK(play(with(csv, ",", ";")));
  CHECK_FALSE(play(csv));
  host.say(request::Leaderboard{{}, Chutes{}});
  CHECK(host.last<reply::Leaderboard>().you->played == 1);
}

TEST_CASE("Everybody at a saved table is told, and finds the save in their list") {
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(R"({"type":"create","game":"chutes","options":{"players":3}})");
  Client& bob = world.arrive("Bob");
  Client& cy = world.arrive("Cy");
  for (Client* client : {&bob, &cy}) client->say(request::Join{ada.match()});
  Client& eve = world.arrive("Eve");
  eve.say(request::Watch{ada.match()});
  ada.say(request::Start{});
  cy.drop();
  ada.say(request::Save{});
  const std::string csv = ada.last<reply::Saved>().csv;
  CHECK(bob.last<reply::Saved>().csv == csv);
  CHECK(eve.last<reply::Left>().reason == LeaveReason::saved);

  Client& cy_back = world.connect();
  cy_back.say(request::Hello{.name = "Cy", .token = cy.token});
  for (Client* client : {&ada, &bob, &cy_back}) {
    CHECK(client->last<reply::Left>().reason == LeaveReason::saved);
    client->say(request::Saves{});
    CHECK(client->last<reply::Saves>().rows.at(0).csv == csv);
  }
}

TEST_CASE("A loaded table keeps its seats by name, and brings back its bots") {
  World world;
  Client& eve = world.arrive("Eve");
  eve.say(request::Load{small_save});
  CHECK(eve.seat == std::nullopt);
  CHECK(world.hired.size() == 1);
  CHECK_FALSE(eve.last<reply::Table>().ranked);
  CHECK(world.arrive("Cy").say(request::Join{eve.match()}) == "no_seat");
  world.arrive("Bob").say(request::Join{eve.match()});
  world.arrive("=ada").say(request::Join{eve.match()});
  eve.say(request::Start{});
  CHECK(eve.view<Chutes>().roll == chutes::Roll{3, 4});
  CHECK(eve.state().deadline_ms == 7500);
}

TEST_CASE("A game with no save format goes on") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  CHECK(ada.say(request::Save{}) == "unsupported");
  world.play_out(ada, bob);
  CHECK(ada.state().result->reason == "destroyed");
}

}  // namespace
}  // namespace parlor::test
