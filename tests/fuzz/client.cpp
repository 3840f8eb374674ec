// Each line is a message from a server, or after a `!` some keys. They go to the real screens.
#include "protocol/lines.hpp"
#include "tests/tui/rig.hpp"

namespace {

using namespace parlor;

// Without those that lead to files.
constexpr std::u32string_view harmless_keys = U"\n\t 0123456789,?abcdghjlmnpqrtuwxy";

void draw_a_few(test::Rig& rig, std::size_t turn) {
  constexpr std::array<tui::Size, 4> sizes{{{80, 24}, {80, 24}, {81, 25}, {110, 36}}};
  rig.canvas(sizes[turn / 8 % sizes.size()], {turn % 2 == 0, turn % 3 != 0});
  rig.app.wake_time();
  rig.pass(Millis(turn % 5 * 130));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  test::Rig rig;
  const auto visit = rig.visit();
  tui::open_lobby(rig.app, visit);
  tui::open_table(rig.app, visit, {request::Join{"K7QD"}});

  const std::string input = std::string(reinterpret_cast<const char*>(data), size) + '\n';
  std::string_view rest = input;
  LineSplitter splitter(input.size());
  json::Document document;
  std::size_t turn = size;
  while (const auto line = splitter.next(rest)) {
    if (line->starts_with('!')) {
      for (const unsigned char key : line->substr(1, 16)) {
        const char32_t pressed = key == '.' ? U'\n' : key;
        if (harmless_keys.contains(pressed)) rig.press(pressed);
      }
    } else {
      std::optional<ServerMessage> message;
      try {
        message = decode_server_message(document.parse(*line));
      } catch (const Refusal&) {
        continue;
      }
      if (message) rig.say(*message);
    }
    for (int again = 0; again < 2; ++again) draw_a_few(rig, turn++);
  }
  return 0;
}
