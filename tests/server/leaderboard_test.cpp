#include "tests/server/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

using server::Standings;

const std::string header = "name,won,played,win_percent\n";
const std::string stamp = "r7c1e94b0a65d23f8";
const std::string bom(platform::byte_order_mark);

std::string rewritten(const std::string& csv) { return Standings::from_csv(csv).to_csv(stamp); }

// The file that has these rows.
std::string stamped(const std::string& rows, const std::string& titles = header) {
  std::string csv = titles.substr(0, titles.size() - 1) + ",as_of\n";
  for (const char c : rows) csv += c == '\n' ? ',' + stamp + c : std::string(1, c);
  return csv;
}

TEST_CASE("A leaderboard reads the same however it was saved") {
  const std::string csv = GENERATE(
      as<std::string>(), "name,won,played,win_percent\nAda,3,4,75.0\nBob,1,2,50.0\n",
      "\xEF\xBB\xBFname,won,played,win_percent\r\nBob,1,2,99\r\nAda,3,4,\r\n",
      "name,won,played\rAda,3,4\rBob,1,2",
      "sep=;\nname;won;played;win_percent\nAda;3;4;75,0\nBob;1,0;2,00;50,0\n",
      "name\twon\tplayed\twin_percent\n\t\t\t\nAda\t3\t4\t\nBob\t1\t2\t50%\n",
      " name , won , played \n \"Ada\" , 3 , 4 \nBob\xC2\xA0, 1 ,2\n",
      "Win Percent,PLAYED,Name,Won\n0,4,Ada,3\n0,2,Bob,1\n",
      "Club ladder,\"spring, 2027\",\n\n,,\nname,won,played\n\nAda,3,4\n,,\nBob,1,2\n\n",
      ",name,won,played\n,Ada,3,4\n,Bob,1,2\n", "Ada,3,4\nBob,1,2\n",
      "name,won,played\nAda,3,4\nBob,1,2\nTotal,4,6\n", "Club ladder\nAda;3;4;75,0\nBob;1;2;50,0\n",
      "name,won,played\nAda,1,1\nBob,1,2\nADA,2,3\n");
  CAPTURE(csv);
  CHECK(platform::without_byte_order_mark(rewritten(csv)) ==
        stamped("Ada,3,4,75.0\nBob,1,2,50.0\n"));
}

TEST_CASE("A leaderboard that cannot be read says where and why") {
  const auto [csv, cause] = GENERATE(table<std::string, std::string>({
      {header + "Ada,3,4\n\nBob,x,2\n", "Line 4: won must be a whole number"},
      {header + "Ada,5,4\n", "Line 2: Ada has won more"},
      {header + "Ada,-1,4\n", "Line 2: won"},
      {header + "Ada,1.000,4000\n", "Line 2: won"},
      {header + "Ada,1.5,4\n", "Line 2: won"},
      {header + "Ada,1\n", "Line 2: played"},
      {header + ",1,2\n", "Line 2: A name"},
      {header + "Zo\xEB,1,2\n", "Line 2: the text is not UTF-8"},
      {header + "Ada,1,2,0,\"oops\nBob,1,2\n", "Line 2: a quotation mark"},
      {"Ada,x,4\nBob,1,2\n", "Line 1: expected"},
      {"who,a,b\nBob,1,2\n", "Line 1: expected"},
      {"name,won,played,won\n", "Line 1: there are two columns"},
      {"Dear diary\n", "Line 1: expected"},
  }));
  CAPTURE(csv);
  CHECK_THROWS_WITH(Standings::from_csv(csv), has(cause));
}

TEST_CASE("Names come back unchanged, and stay text in a spreadsheet") {
  const auto [name, cell] = GENERATE(table<std::string, std::string>({
      {"Lee, \"Z\"", R"("Lee, ""Z""")"},
      {"a;b", R"("a;b")"},
      {"Zoë 李 🐞", "Zoë 李 🐞"},
      {"=1+1", "'=1+1"},
      {"+x", "'+x"},
      {"-x", "'-x"},
      {"@x", "'@x"},
      {"'=x", "''=x"},
      {"'tis", "'tis"},
      {"007", "'007"},
      {"1e5", "'1e5"},
      {"True", "'True"},
      {"name", "name"},
      {"Total", "'Total"},
  }));
  Standings standings;
  standings.add(name, {1, 3});
  const std::string csv = standings.to_csv(stamp);
  CHECK(platform::without_byte_order_mark(csv) == stamped(cell + ",1,3,33.3\n"));
  CHECK(Standings::from_csv(csv).page({}, "").rows.at(0).name == name);
}

TEST_CASE("Ranks go by percentage, then wins, then name, and the host's columns are kept") {
  CHECK(rewritten(
            "club,name,won,played\nx,bob,1,2\n,Ada,1,2\ny,Cy,2,4\n,Di,0,0\n,Ed,0,9\n,Flo,1,1\n") ==
        stamped("Flo,1,1,100.0,\nCy,2,4,50.0,y\nAda,1,2,50.0,\n"
                "bob,1,2,50.0,x\nEd,0,9,0.0,\nDi,0,0,0.0,\n",
                "name,won,played,win_percent,club\n"));
}

TEST_CASE("Stamps stay in the last column, and the host's columns before it") {
  const auto [csv, expected] = GENERATE(table<std::string, std::string>({
      {"name,won,played,win_percent,as_of,club\nAda,1,1,,old,x\n", "club,as_of\nAda,1,1,100.0,x,"},
      {"As Of,name,won,played\n2027-01-02,Ada,1,1\n", "As Of,as_of\nAda,1,1,100.0,2027-01-02,"},
      {"As Of,name,won,played\nR0123456789ABCDEF,Ada,1,1\n", "as_of\nAda,1,1,100.0,"},
      {"Ada,1,1,100.0,x,r0123456789abcdef\n", ",as_of\nAda,1,1,100.0,x,"},
  }));
  CAPTURE(csv);
  CHECK(rewritten(csv) == "name,won,played,win_percent," + expected + stamp + "\n");
  CHECK(rewritten(rewritten(csv)) == rewritten(csv));
}

TEST_CASE("A leaderboard has a BOM if it had one or holds anything but ASCII") {
  const auto [csv, marked] = GENERATE(table<std::string, bool>({
      {"Ada,1,2\n", false},
      {bom + "Ada,1,2\n", true},
      {"Zoë,1,2\n", true},
      {"Ada,1,2,50.0,Köln\n", true},
  }));
  CAPTURE(csv);
  CHECK(rewritten(csv).starts_with(marked ? bom + "name," : "name,"));
}

TEST_CASE("Rows whose names differ only in white space are added up") {
  const std::string name = GENERATE("Jo  Ann", "Jo\u3000Ann", "\u2003Jo \u00A0Ann\u3000", "Jo\tAnn",
                                    "Jo\r\nAnn\n", "\tJo\u2028Ann", "Jo\u1680Ann");
  CAPTURE(name);
  CHECK(rewritten(header + "Jo Ann,1,1\n\"" + name + "\",2,3\nJoAnn,0,1\n") ==
        stamped("Jo Ann,3,4,75.0\nJoAnn,0,1,0.0\n"));
}

TEST_CASE("What counts for the leaderboard") {
  const auto [game, options, played] = GENERATE(table<std::string, std::string, int>({
      {"chutes", "", 1},
      {"chutes", R"(,"variant":"classic")", 1},
      {"chutes", R"(,"seed":1)", 0},
      {"chutes", R"(,"jumps":[[2,99]])", 0},
      {"tankwar", R"(,"tanks":[{"x":1,"y":1,"dir":"up"},{"x":2,"y":2,"dir":"up"}])", 0},
  }));
  World world;
  Client& ada = world.arrive("Ada");
  ada.say(create_line(game, options));
  world.arrive("Robot", true).say(request::Join{ada.match()});
  ada.say(request::Start{});
  CHECK(ada.last<reply::Table>().ranked == (played == 1));
  ada.say(request::End{});
  ada.say(request::Leaderboard{{}, *find_game(game)});
  const auto board = ada.last<reply::Leaderboard>();
  REQUIRE(board.total == played);
  if (played == 1) CHECK(std::pair{board.you->won, board.you->played} == std::pair{0, 1});
}

TEST_CASE("A leaderboard of 100,000 names shows its top ten and keeps them all") {
  World world;
  std::string csv = header;
  for (int number = 0; number < 100'000; ++number) {
    csv += "P" + std::to_string(number) + "," + std::to_string(number) + ",100000\n";
  }
  platform::write_file(world.leaderboard("tankwar"), csv);
  auto [ada, bob] = world.start(create_line("tankwar"));
  ada.say(request::Quit{});
  ada.say(request::Leaderboard{});
  const auto board = ada.last<reply::Leaderboard>();
  REQUIRE(board.rows.size() == 10);
  CHECK(board.rows[0].name == "Bob");
  CHECK(board.rows[9].name == "P99991");
  CHECK(board.you->rank == 100'001);
  world.advance(1s);
  CHECK(std::ranges::count(contents(world.leaderboard("tankwar")), '\n') == 100'003);
}

}  // namespace
}  // namespace parlor::test
