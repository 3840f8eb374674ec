#include <set>

#include "client/net/discovery.hpp"
#include "client/tui/app/profile.hpp"
#include "client/tui/games/chutes/routes.hpp"
#include "client/tui/games/zapper/field.hpp"
#include "client/tui/widgets/text_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::tui {

TEST_CASE("Text never spills out of its room") {
  const auto shown = [](std::string_view text, Look look = {}) {
    Canvas canvas({8, 1}, look);
    canvas.put({6, 0}, U'|');
    canvas.write({0, 0, 6, 1}, text);
    return canvas.text();
  };
  CHECK(shown("Ada") == "Ada   |\n");
  CHECK(shown("Alexandra") == "Alexa…|\n");
  CHECK(shown("日本語") == "日本語|\n");
  CHECK(shown("日本語です") == "日本… |\n");
  CHECK(shown("Zoe\u0308") == "Zoe\u0308   |\n");
  CHECK(shown("\033[2J\n") == "?[2J? |\n");
  CHECK(shown("\xFF\xFE") == "??    |\n");
  CHECK(shown("→Zoë日", {.unicode = false}) == ">Zoe??|\n");
}

TEST_CASE("Covering half of a wide character blanks the other half") {
  Canvas canvas({6, 1});
  canvas.write(canvas.area(), "日本語");
  canvas.put({1, 0}, U'a');
  canvas.write({3, 0, 2, 1}, "中");
  CHECK(canvas.text() == " a 中\n");
}

TEST_CASE("Lines wrap at spaces, and inside a word only if they must") {
  using Lines = std::vector<std::string>;
  CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
  CHECK(wrap("abcdefgh", 3) == Lines{"abc", "def", "gh"});
  CHECK(wrap("日本語\n\nx", 5) == Lines{"日本", "語", "", "x"});
}

TEST_CASE("Typing replaces a suggestion, and other edits keep it") {
  TextField replaced("10");
  replaced.press(U'7');
  CHECK(replaced.text() == "7");

  TextField edited("Zoë", 4);
  for (const Key pressed : {key::left, key::backspace, U'x', U'y', U'z'}) edited.press(pressed);
  CHECK(edited.text() == "Zxyë");
}

TEST_CASE("Numbers are parted by spaces or commas") {
  CHECK(numbers_in(" 245, 175 ") == std::vector{245, 175});
  CHECK(numbers_in("-3 4") == std::vector{-3, 4});
  for (const char* bad : {"1.5", "4x", "-", "99999999999"}) CHECK_FALSE(numbers_in(bad));
}

TEST_CASE("Every chute and ladder has a line of its own that hides no number") {
  const Size tile = GENERATE(Size{5, 2}, Size{9, 3});
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const BoardPlan plan((seed == 0 ? chutes::classic_board() : chutes::random_board(random)).jumps,
                         tile);
    std::set<std::pair<std::pair<int, int>, std::pair<int, int>>> steps;
    int faults = 0;
    for (std::size_t index = 0; index < plan.jumps.size(); ++index) {
      const auto& route = plan.routes[index];
      REQUIRE(plan.sign(plan.jumps[index]).contains(route.front()));
      REQUIRE(route.back() == plan.head(plan.jumps[index]));
      for (std::size_t step = 1; step < route.size(); ++step) {
        const std::pair from{route[step - 1].x, route[step - 1].y};
        const std::pair to{route[step].x, route[step].y};
        const bool joined =
            std::abs(from.first - to.first) + std::abs(from.second - to.second) == 1;
        const bool on_number = to.first % tile.width < 2 && to.second % tile.height == 0;
        const bool shared = !steps.insert(std::minmax(from, to)).second;
        if (!joined || on_number || shared) ++faults;
      }
    }
    CAPTURE(seed, tile.width);
    CHECK(faults == 0);
  }
}

TEST_CASE("A spot shows a bug if and only if a shot at its middle hits, to within a unit") {
  const Size grid = GENERATE(Size{56, 42}, Size{56, 21}, Size{133, 100});
  Random random(1);
  int wrong = 0;
  for (int round = 0; round < 100; ++round) {
    const zapper::Bug bug{random.between(0, 576), random.between(40, 376)};
    const Rect spots = spots_of(bug, grid);
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const zapper::Point middle{rounded((x + 0.5) * 640 / grid.width),
                                   rounded((y + 0.5) * 480 / grid.height)};
        const bool on_edge = (middle.x - bug.x) % zapper::bug_size == 0 ||
                             (middle.y - bug.y) % zapper::bug_size == 0;
        if (!on_edge && spots.contains({x, y}) != bug.hit_by(middle)) ++wrong;
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("No grass shows inside a bug's square, and nothing else outside it") {
  const Size cells = GENERATE(Size{56, 21}, Size{80, 30}, Size{125, 47});
  const auto pixel = [](const Canvas& canvas, Point at) {
    const Cell& cell = canvas.at({at.x, at.y / 2});
    return cell.glyph.base == U'▀' && at.y % 2 == 0 ? cell.style.ink : cell.style.paper;
  };
  const zapper::Bug bug{203, 117};
  Canvas bare(cells);
  Canvas infested(cells);
  draw_lawn(bare, bare.area(), {});
  draw_lawn(infested, infested.area(), {{bug}, {}});
  const Size grid{cells.width, 2 * cells.height};
  int wrong = 0;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const bool grass = pixel(infested, {x, y}) == pixel(bare, {x, y});
      if (grass == spots_of(bug, grid).contains({x, y})) ++wrong;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("A near miss leaves a round mark") {
  for (int y = 90; y < 200; ++y) {
    Canvas canvas({56, 21});
    zapper::Mark mark;
    mark.at = {230, y};
    draw_lawn(canvas, canvas.area(), {{{203, 117}}, {mark}});
    REQUIRE_THAT(canvas.text(), test::has("●"));
  }
}

TEST_CASE("The list of servers has each once, at an address that friends can use") {
  const auto start = std::chrono::steady_clock::time_point();
  client::ServerList list;
  const auto hear = [&](const std::string& id, const std::string& host, Millis at) {
    list.add({{host}, {.id = id, .name = id}, start + at});
  };
  hear("a", "127.0.0.1", Millis(0));
  hear("a", "10.0.0.1", Millis(0));
  hear("a", "10.9.9.1", Millis(0));
  hear("a", "127.0.0.1", Millis(0));
  hear("b", "10.0.0.2", Millis(3000));
  REQUIRE(list.servers().size() == 2);
  CHECK(list.servers()[0].address.host == "10.0.0.1");

  list.forget_silent(start + Millis(4000));
  REQUIRE(list.servers().size() == 1);
  CHECK(list.servers()[0].about.id == "b");

  for (int forged = 0; forged < 1000; ++forged)
    hear(std::to_string(forged), "10.6.6.6", Millis(4000));
  CHECK(list.servers().size() == client::ServerList::capacity);
  CHECK(list.servers()[0].about.id == "b");
}

TEST_CASE("A seat is offered only once the client that held it has gone") {
  const test::Scratch folder;
  const RememberedSeats remembered{{{"server", 99}, "secret"}, "Tank War", {{"Ada", "token"}}};
  auto first = std::make_unique<Profile>(folder.path());
  first->rename("Zoë");
  first->hold(remembered);
  CHECK(Profile(folder.path()).name() == "Zoë");
  platform::write_file(folder.path() / "name", "\xEF\xBB\xBFZoë\r\n");
  CHECK(Profile(folder.path()).name() == "Zoë");
  CHECK_FALSE(Profile(folder.path()).claim());
  using std::filesystem::perms;
  CHECK(std::filesystem::status(folder / "seats/1.json").permissions() ==
        (perms::owner_read | perms::owner_write));

  first.reset();
  Profile second(folder.path());
  CHECK((second.claim() == remembered));
  second.hold(std::nullopt);
  CHECK_FALSE(std::filesystem::exists(folder / "seats/1.json"));

  platform::write_file(folder / "seats/2.json", "{damaged");
  CHECK_FALSE(Profile(folder.path()).claim());
}

}  // namespace parlor::tui
