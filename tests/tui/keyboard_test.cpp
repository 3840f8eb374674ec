// The real client on terminals of many kinds.
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

// Ada in the real client, at the table of Bo, who hears what she says.
struct ChatTable {
  explicit ChatTable(const std::vector<std::string>& settings = {}) {
    bo.send(R"({"type":"create","game":"tankwar","options":{"turn_seconds":0}})");
    ada.emplace(home, as_ada({"--connect", server.address().text()}), settings);
    ada->expect("1 seat free");
    ada->type(keys::enter);
    ada->expect("Waiting for Bo to start");
  }

  std::string heard() { return bo.expect<reply::Chat>().text; }

  Scratch home;
  Server server;
  Peer bo{server.address(), "Bo"};
  std::optional<Terminal> ada;
};

}  // namespace

TEST_CASE("Two pasted lines are one line of chat, which waits for Enter") {
  ChatTable table;
  table.ada->type(keys::pasted("q\r") + "t");
  table.ada->expect("Say »");
  const std::string lines = "hey\rquick reply\r";
  table.ada->type(GENERATE(true, false) ? keys::pasted(lines) : lines);
  table.ada->expect("Say » hey quick reply");
  table.ada->type("!" + keys::enter);
  CHECK(table.heard() == "hey quick reply!");
}

TEST_CASE("The keypad types, while unknown sequences and Ctrl-S do nothing") {
  ChatTable table;
  table.ada->type("\023t\033Oy\033[[A\033q\033[<0;1;1M\033Ol\033]0;q\a\033Op\033OM");
  CHECK(table.heard() == "9,0");
  table.ada->expect("9,0");
}

TEST_CASE("Text is sent whole in any locale, and from a Russian layout") {
  const std::string locale = GENERATE("C.UTF-8", "xx_XX.UTF-8", "C", "POSIX");
  ChatTable table({"LC_ALL=" + locale});
  const std::string text = "Zoë राम रीमा ที่นี่ йцу";
  table.ada->type("е" + text + keys::enter);
  CHECK(table.heard() == text);
  table.ada->expect(locale.ends_with("UTF-8") ? text : "Zoe");
}

TEST_CASE("A terminal that terminfo lacks looks like any other") {
  const Scratch home;
  const auto first_screen = [&](const std::string& name) {
    Terminal terminal(home, as_ada(), {"TERM=" + name});
    terminal.expect("Q quit");
    return terminal.screen();
  };
  CHECK(first_screen(GENERATE("xterm-kitty", "foot", "no-such-terminal")) ==
        first_screen("xterm-256color"));
}

TEST_CASE("Pastes are marked only while the client has the terminal") {
  const Scratch home;
  Terminal terminal(home, {"sh", "-i"}, {"PS1=ready>", "ENV="});
  terminal.expect("ready>");
  terminal.type("ulimit -c 0; '" + program("parlor").string() + "'" + keys::enter);
  CHECK(terminal.until([&] { return terminal.shows("Q quit") && terminal.marks_pastes(); }));
  terminal.type(keys::control_z);
  terminal.expect("Stopped");
  CHECK_FALSE(terminal.marks_pastes());
  terminal.type("fg" + keys::enter);
  CHECK(terminal.until([&] { return terminal.shows("Q quit") && terminal.marks_pastes(); }));
  terminal.type("\023" + keys::right);
  terminal.expect("Race to tile 100");
  terminal.type("\034");  // Ctrl-\ is taken as a crash.
  CHECK(terminal.is_restored());
}

}  // namespace parlor::test
