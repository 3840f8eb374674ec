// From the bytes of a terminal to keys and text, with no terminal.
#include "client/tui/app/dialog.hpp"
#include "client/tui/terminal/input_decoder.hpp"
#include "tests/support/catch.hpp"
#include "tests/tui/rig.hpp"

namespace parlor::tui {
namespace {

// A decoder on a clock of its own, which writes down what comes out.
class Keyboard {
 public:
  Keyboard& send(std::string_view bytes) {
    for (const Input& input : decoder_.feed(bytes, now_)) {
      if (const auto* paste = std::get_if<Paste>(&input)) {
        seen_ += "{" + paste->text + "}";
      } else {
        for (const Key pressed : std::get<std::u32string>(input)) seen_ += spelled(pressed);
      }
    }
    return *this;
  }

  Keyboard& wait(Millis time) {
    now_ += time;
    return send("");
  }

  const std::string& seen() const { return seen_; }
  bool idle() const { return !decoder_.wake_time(); }

 private:
  static std::string spelled(Key pressed) {
    constexpr std::array names{"up",  "down", "left", "right",    "home",
                               "end", "pgup", "pgdn", "back-tab", "erase"};
    if (pressed >= key::up) return std::string("<") + names.at(pressed - key::up) + ">";
    return pressed == key::escape ? "<esc>" : utf8(pressed);
  }

  InputDecoder decoder_;
  Time now_{std::chrono::hours(1)};
  std::string seen_;
};

const std::vector<std::pair<std::string, std::string>> sequences{
    {"\033[A", "<up>"},     {"\033OB", "<down>"},  {"\033[1;5C", "<right>"}, {"\033O2D", "<left>"},
    {"\033[a", "<up>"},     {"\033Od", "<left>"},  {"\033[H", "<home>"},     {"\033[7~", "<home>"},
    {"\033[4~", "<end>"},   {"\033[8^", "<end>"},  {"\033[3;2~", "<erase>"}, {"\033[3$", "<erase>"},
    {"\033[5~", "<pgup>"},  {"\033[6~", "<pgdn>"}, {"\033[Z", "<back-tab>"}, {"\033Op", "0"},
    {"\033Oy", "9"},        {"\033Ol", ","},       {"\033Om", "-"},          {"\033On", "."},
    {"\033OM", "\n"},       {"\033OQ", ""},  // F2
    {"\033[15~", ""},                        // F5
    {"\033[[E", ""},                         // F5 on the Linux console
    {"\033[23$", ""},                        // Shift-F11 in rxvt
    {"\033[E", ""},                          // Keypad 5 without Num Lock
    {"\033[I", ""},                          // Focus
    {"\033[<0;10;5M", ""},                   // Mouse
    {"\033[M qy", ""},                       // Mouse, in the old form
    {"\033[?2004;1$y", ""},                  // The report of a mode
    {"\033[113;5u", ""},                     // kitty's Ctrl-Q
    {"\033[201~", ""},                       // The end of no paste
};

class Harmful final : public Screen {
 public:
  using Screen::Screen;
  void draw(Canvas& /*canvas*/) const override {}
  void press(Key /*pressed*/) override {}
  std::optional<std::string> before_interrupt() const override { return "Bo is playing."; }
};

}  // namespace

TEST_CASE("A sequence is one key or none, however it is cut up") {
  auto all = sequences;
  all.insert(all.end(), {{"\033\033[A", "<up>"},
                         {"\033q", ""},
                         {"\033й", ""},
                         {"\033\r", ""},
                         {"\033]11;rgb:ee/ee/ee\a", ""},
                         {"\033]0;hey\033\\", ""},
                         {"\033P1$r0q\033\\", ""},
                         {"\033_Gi=1;OK\033\\", ""},
                         {"\033[1;\033[B", "<down>"},
                         {"ë世😀\r\b", "ë世😀\n\x7F"},
                         {"\xFF\xC0\x80\xED\xA0\x80\xC2\x9B\xE4", ""},
                         {"\033[200~hey\rq\033[A\033[20\033[201~", "{hey\rq\033[A\033[20}"}});
  for (const auto& [bytes, meaning] : all) {
    CAPTURE(bytes);
    CHECK(Keyboard().send("a" + bytes + "z").seen() == "a" + meaning + "z");
    for (const Millis gap : {Millis(0), Millis(40), Millis(110)}) {
      Keyboard keyboard;
      for (const char byte : bytes + "z") keyboard.send({&byte, 1}).wait(gap);
      CHECK(keyboard.seen() == meaning + "z");
      CHECK(keyboard.idle());
    }
  }
}

TEST_CASE("A tail that comes very late is never letters") {
  for (const auto& [bytes, meaning] : sequences) {
    CAPTURE(bytes);
    Keyboard slow;
    for (const char byte : bytes) slow.send({&byte, 1}).wait(Millis(900));
    CHECK(slow.send("z").seen() == "<esc>z");
    CHECK(Keyboard().send(bytes.substr(0, 2)).wait(Millis(2000)).send(bytes.substr(2)).seen() ==
          meaning);
  }
  CHECK(Keyboard().send("\033").wait(Millis(500)).send("[200~q\033[201~").seen() == "<esc>{q}");
}

TEST_CASE("Esc alone is Esc, and nothing unfinished keeps the keyboard") {
  const Millis wait = InputDecoder::escape_wait;
  CHECK(Keyboard().send("\033").wait(wait).send("q").seen() == "<esc>q");
  CHECK(Keyboard().send("\033\033\033").wait(wait).seen() == "<esc><esc><esc>");
  for (const auto& [start, meaning] : {std::pair<std::string, std::string>{"\033", "<esc>"},
                                       {"\033[", ""},
                                       {"\033O", ""},
                                       {"\033]", ""},
                                       {"\033[M", ""},
                                       {"\xE4", ""},
                                       {"\033[200~hi", "{hi}"}}) {
    Keyboard keyboard;
    CHECK(keyboard.send(start).wait(InputDecoder::longest_stall).idle());
    CHECK(keyboard.send("Olga").seen() == meaning + "Olga");
  }
}

TEST_CASE("The rest of a huge paste is dropped, and is not keys") {
  const std::string kept(InputDecoder::longest_paste, 'q');
  CHECK(Keyboard().send("\033[200~" + kept + kept + "\033[201~z").seen() == "{" + kept + "}z");
}

TEST_CASE("A field takes a paste as one line") {
  TextField field("suggestion");
  field.paste("\r\nhey\r\n\r\nquick\treply\x15\x7F\n");
  CHECK(field.text() == "hey quick reply??");
  CHECK(first_line("\n/a path\r\nq") == "/a path");
}

TEST_CASE("Lines that come at once are a paste, but a line and its Enter are typing") {
  const auto [keys, submitted] =
      GENERATE(table<std::u32string, bool>({{U"hey\n", true},
                                            {U"hey\nw", true},
                                            {U"hey\n\n\n\n", true},
                                            {U"hey\nquick reply\n", false}}));
  test::Rig rig;
  std::string answer;
  ask(rig.app, Prompt{"Say", "", TextField(), [&](const std::string& text) { answer = text; }});
  rig.app.press_together(keys, rig.app.now());
  CHECK(answer == (submitted ? "hey" : ""));
  if (!submitted) CHECK_THAT(rig.screen(), test::has("» hey ") && !test::has("quick"));
}

TEST_CASE("Ctrl-C asks if any screen objects, and does not answer its own question") {
  test::Rig rig;
  const bool objection = GENERATE(true, false);
  if (objection) rig.app.open(std::make_unique<Harmful>(rig.app));
  open_join(rig.app);
  for (int held = 0; held < 20; ++held) rig.app.interrupt(rig.app.now());
  REQUIRE(rig.app.interrupted() == !objection);
  if (!objection) return;
  CHECK_THAT(rig.screen(), test::has("Bo is playing."));
  rig.press(key::escape);
  CHECK_THAT(rig.screen(), !test::has("Bo is playing."));
  rig.app.interrupt(rig.app.now());
  rig.press(confirm_key);
  CHECK(rig.app.interrupted());
}

TEST_CASE("As a command, a letter is the Latin one in its place") {
  const auto as_commands = [](std::u32string keys) {
    for (Key& pressed : keys) pressed = folded(pressed);
    return utf8(keys);
  };
  CHECK(as_commands(U"WaSd?7") == "wasd?7");
  CHECK(as_commands(U"йЦфЫвІіь") == "qwasdssm");
  CHECK(as_commands(U"ςΑσδμ") == "wasdm");
  CHECK(as_commands(U"שדגקצ") == "asdem");
}

TEST_CASE("A letter of another script brings a hint, unless it is text") {
  test::Rig rig;
  open_menu(rig.app);
  rig.type(GENERATE("ش", "ไ", "ी", "ㅈ"));
  CHECK_THAT(rig.screen(), test::has("keyboard layout"));
  rig.pass(Millis(3000));
  CHECK_THAT(rig.screen(), !test::has("keyboard layout"));
  open_join(rig.app);
  rig.type("йไ");
  CHECK_THAT(rig.screen(), test::has("» йไ") && !test::has("keyboard layout"));
}

TEST_CASE("Vowel signs and tone marks are drawn, and edited with their letter") {
  const auto [name, width, shortened] =
      GENERATE(table<std::string, int, std::string>({{"राम", 3, "रा"},
                                                     {"रीमा", 4, "री"},
                                                     {"น้ำผึ้ง", 4, "น้ำผึ้"},
                                                     {"ที่นี่", 2, "ที่"},
                                                     {"Vie\u0323\u0302", 3, "Vi"},
                                                     {"\u1112\u1161\u11AB", 2, ""}}));
  TextField field(name);
  Canvas canvas({10, 1});
  field.draw(canvas, canvas.area(), true);
  CHECK(canvas.text() == name + "\n");
  CHECK(canvas.cursor()->x == width);
  CHECK(wrap(name, 10).front() == name);

  TextField erased = field;
  erased.press(key::backspace);
  CHECK(erased.text() == shortened);
  field.press(key::left);
  field.press(key::erase);
  CHECK(field.text() == shortened);
}

TEST_CASE("Covering part of a cluster blanks all of it") {
  for (int x = 0; x < 3; ++x) {
    Canvas canvas({4, 1});
    canvas.write(canvas.area(), "काः|");
    canvas.put({x, 0}, U'x');
    CHECK(canvas.text() == std::string("   |\n").replace(x, 1, "x"));
  }
}

}  // namespace parlor::tui
