// Ratings, players' pages and the evening, as clients see them.
#include <format>

#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

// With no table, and uncommitted. The names are in the order of their places.
void add_finish(World& world, const std::vector<std::string>& names, bool is_private = false) {
  server::FinishedMatch match;
  match.id = world.store().new_match();
  match.code = "GONE";
  match.ranked = true;
  match.is_private = is_private;
  match.finished_at = world.services().unix_time();
  match.result.winners.add(0);
  for (const std::string& name : names) {
    match.result.counts_for.add(static_cast<Seat>(match.seats.size()));
    match.seats.push_back({Presence::here, name});
    if (const auto level = json::from_word<Level>(name)) {
      match.seats.back() = {Presence::here, name, true, *level};
    }
    match.result.places.push_back(static_cast<int>(match.seats.size()));
  }
  world.lobby().records().add(match);
}

reply::Player page_of(World& world, const std::string& name, AnyGame game = TankWar{},
                      bool as_owner = true) {
  world.settle();
  return world.lobby().records().pages.player({name, game}, as_owner);
}

std::string everything_rated(World& world) {
  world.settle();
  server::RatingPages& pages = world.lobby().records().pages;
  const auto list = pages.ratings({{0, max_page}, TankWar{}}, "");
  std::string text = encode(list) + encode(pages.tonight(world.services().unix_time()));
  for (const auto& row : list.rows) text += encode(page_of(world, row.name));
  return text;
}

request::Admin striking(const std::string& number, AdminAction action = AdminAction::strike) {
  return {{}, action, "", number};
}

TEST_CASE("A result shows the change, to those who come back too", "[ratings]") {
  World world;
  auto [ada, bob] = world.start(create_line("tankwar"));
  bob.say(request::Quit{});
  const auto rated = ada.last<reply::Rated>();
  REQUIRE(rated.changes.size() == 2);
  CHECK(rated.changes[0].before == 1000);
  CHECK(rated.changes[0].after == 1138);
  CHECK(rated.changes[1].after == 927);
  CHECK(ada.text.rfind(R"("type":"rated")") > ada.text.rfind(R"("type":"state")"));
  ada.drop();
  CHECK(encode(world.come_back(ada.token).last<reply::Rated>()) == encode(rated));

  world.crash();
  CHECK(!world.lobby().records().ratings.is_counting());
  Client& later = world.come_back(bob.token);
  later.say(request::Ratings{{1, 5}, TankWar{}});
  const auto list = later.last<reply::Ratings>();
  CHECK(list.total == 2);
  CHECK(list.rows.at(0).name == "Bob");
  CHECK(list.you.value().rank == 2);
  later.say(request::Player{"ada", TankWar{}});
  const auto page = later.last<reply::Player>();
  CHECK(page.chart == std::vector{1000, 1138});
  CHECK(page.opponents.at(0).won == 1);
  CHECK(page.recent.at(0).text == "Beat Bob");
  CHECK(page.recent.at(0).replay == 1);
  CHECK(later.say(request::Player{"Nobody", TankWar{}}) == "no_match");
}

TEST_CASE("Only ranked games are rated, and one that stops early only for its stopper",
          "[ratings]") {
  const bool ranked = GENERATE(true, false);
  World world;
  auto [ada, bob] = world.start(create_line("tankwar", ranked ? "" : R"(,"turn_seconds":1)"));
  ada.say(request::End{});
  CHECK(page_of(world, "Ada").rating.has_value() == ranked);
  CHECK(!page_of(world, "Bob").rating);
  CHECK(page_of(world, "Bob").opponents.empty());
  CHECK(page_of(world, "Bob").recent.at(0).text == "Unfinished against Ada");
}

TEST_CASE("Beating a harder bot is worth more, and the server's bots are not listed", "[ratings]") {
  World world;
  add_finish(world, {"Ada", "hard"});
  add_finish(world, {"Bob", "easy"});
  CHECK(page_of(world, "Ada").rating->rating > page_of(world, "Bob").rating->rating);
  CHECK(page_of(world, "Ada").opponents.at(0).name == "Hard bot");
  CHECK(world.lobby().records().pages.ratings({{}, TankWar{}}, "").total == 2);
}

TEST_CASE("The host strikes a result out and restores it, and renames a player", "[ratings]") {
  World world;
  Client& host = world.arrive_as_owner("Host", false);
  add_finish(world, {"Ada", "Bob"});
  add_finish(world, {"Bob", "Ada"});
  const std::string before = everything_rated(world);
  CHECK(world.arrive("Eve").say(striking("2")) == "not_host");
  for (const char* bad : {"", "3", "1x", "-1", "99999999999999999999"}) {
    CHECK(host.say(striking(bad)) == "no_match");
  }
  CHECK(host.say(striking("2")).empty());
  CHECK(host.say(striking("2")) == "illegal");
  world.advance(1s);
  CHECK(page_of(world, "Ada").chart == std::vector{1000, 1138});
  CHECK(page_of(world, "Ada").recent.at(0).struck);
  CHECK(host.say(striking("2", AdminAction::unstrike)).empty());
  world.advance(1s);
  CHECK(everything_rated(world) == before);

  CHECK(host.say(request::Admin{{}, AdminAction::rename, "Ada", "Zoe"}).empty());
  CHECK(page_of(world, "Zoe").rating->games == 2);
  CHECK(page_of(world, "Bob").recent.at(0).text == "Beat Zoe");
}

TEST_CASE("A fresh count equals the running one, through new results and kills", "[ratings]") {
  World steady;
  World troubled;
  Random random(GENERATE(1, 2));
  for (int count = 0; count < 250; ++count) {
    std::vector<std::string> names{"Ada"};
    for (int seat = random.between(1, max_seats - 1); seat > 0; --seat) {
      const auto name = std::format("P{}-{}", seat, random.between(0, 3));
      names.insert(names.begin() + random.between(0, 1), name);
    }
    add_finish(steady, names);
    add_finish(troubled, names);
    if (random.between(0, 20) == 0) troubled.lobby().records().ratings.recount();
    if (random.between(0, 1) == 0) continue;
    troubled.settle();
    troubled.advance(50us);
    if (random.between(0, 10) == 0) troubled.crash();
  }
  troubled.advance(500ms);
  const std::string expected = everything_rated(steady);
  CHECK(everything_rated(troubled) == expected);
  const auto ada = page_of(steady, "Ada");
  CHECK(ada.chart.size() <= 100);
  CHECK(ada.chart.back() == ada.rating->rating);

  steady.store().database().execute("DELETE FROM careers");
  steady.store().database().execute("UPDATE tally SET through = 0");
  steady.crash();
  steady.advance(500ms);
  CHECK(everything_rated(steady) == expected);
}

TEST_CASE("A damaged rating is worked out again", "[ratings]") {
  World world;
  add_finish(world, {"Ada", "Bob"});
  world.settle();
  world.store().database().execute("UPDATE careers SET career = x'ff'");
  add_finish(world, {"Ada", "Bob"});
  world.settle();
  world.advance(1s);
  CHECK(page_of(world, "Ada").rating->games == 2);
}

TEST_CASE("Tonight has the public games since six quiet hours", "[ratings]") {
  World world;
  const auto tonight = [&] {
    world.settle();
    return world.lobby().records().pages.tonight(world.services().unix_time());
  };
  add_finish(world, {"Old", "Ada"});
  world.advance(6h);
  CHECK(tonight().games == 0);
  add_finish(world, {"Ada", "Bob"});
  world.advance(5h);
  add_finish(world, {"Ada", "Cy", "Bob"});
  add_finish(world, {"Bob", "Ada"}, true);
  const auto evening = tonight();
  CHECK(evening.games == 2);
  REQUIRE(evening.rows.size() == 3);
  CHECK(evening.rows[0].name == "Ada");
  CHECK(evening.rows[0].won == 2);
  CHECK(evening.latest ==
        std::vector<std::string>{"Ada beat Cy and Bob at Tank War", "Ada beat Bob at Tank War"});
  CHECK(page_of(world, "Bob").recent.size() == 3);
  const auto for_guests = page_of(world, "Bob", TankWar{}, false);
  CHECK(for_guests.rating->games == 3);
  CHECK(for_guests.recent.at(0).text == "3rd of 3, behind Ada");
}

TEST_CASE("A solo round is a new best only if it beats the old", "[ratings]") {
  World world;
  Client& ada = world.arrive("Ada");
  const auto play_round = [&](int misses) {
    ada.heard.clear();
    ada.say(R"({"type":"create","game":"zapper","options":{"players":1,"bugs":20,"pace":0}})");
    if (ada.all<reply::State>().empty()) ada.say(request::Start{});
    for (; misses > 0; --misses) REQUIRE(ada.say(R"({"type":"move","x":0,"y":0})").empty());
    while (!ada.state().result) REQUIRE(ada.say(simple_answer(encode(ada.state()), 0)).empty());
    return ada.all<reply::Rated>().empty() ? "" : ada.last<reply::Rated>().new_best;
  };
  CHECK_THAT(play_round(20), has("New best! 20 bugs in "));
  CHECK(play_round(38).empty());
  const std::string best = play_round(0);
  const auto bests = page_of(world, "Ada", Zapper{}).bests;
  REQUIRE(bests.size() == 1);
  CHECK(best == std::format("New best! {}.", bests[0].text));
}

}  // namespace
}  // namespace parlor::test
