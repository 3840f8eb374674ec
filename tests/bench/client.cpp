// The real client, in a pseudo-terminal of 80 by 24.
#include "tests/bench/measure.hpp"
#include "tests/tui/terminal.hpp"

namespace parlor::test {
namespace {

void let_settle(Terminal& terminal) {
  while (terminal.read(60ms)) {
  }
}

Time::duration time_to_show(Terminal& terminal, const std::string& key, std::string_view text) {
  return time_of([&] {
    terminal.type(key);
    terminal.expect(text);
  });
}

void measure_starts() {
  Samples first_screen;
  Samples local_game;
  for (int count = 0; count < 20; ++count) {
    const Scratch home;
    const auto began = Time::now();
    Terminal terminal(home, {program("parlor")});
    terminal.expect("Play a bot");
    first_screen.add(Time::now() - began);
    terminal.type(keys::enter);
    let_settle(terminal);
    local_game.add(time_to_show(terminal, keys::enter, "Your turn"));
    terminal.type(keys::control_c);
    terminal.wait();
  }
  report("first screen", first_screen.summary());
  report("a local game against a bot", local_game.summary());
}

void measure_keys_and_idling() {
  const Scratch home;
  Terminal terminal(home, {program("parlor")});
  terminal.expect("Play a bot");
  time_to_show(terminal, "3a" + keys::enter, "Shots:");
  Samples key;
  for (int count = 0; count < 100; ++count) {
    terminal.read(5ms);
    key.add(time_to_show(terminal, "7", "» 7"));
    terminal.type("\177");
    terminal.expect_gone("» 7");
  }
  report("a key reaches the screen", key.summary());
  let_settle(terminal);
  const double before = cpu_seconds(terminal.pid());
  terminal.read(5s);
  report("idle in a game for 5 s",
         std::format("{:.2f} ms of CPU", 1000 * (cpu_seconds(terminal.pid()) - before)));
}

void measure_watching(std::size_t game) {
  const Scratch home;
  Terminal terminal(home, {program("parlor")});
  terminal.expect("Play a bot");
  time_to_show(terminal, std::to_string(game + 1) + "w" + keys::enter, "Watching");
  let_settle(terminal);
  const std::size_t before = terminal.output().size();
  const double cpu = cpu_seconds(terminal.pid());
  std::size_t frames = 0;
  for (const auto end = Time::now() + 10s; Time::now() < end;) {
    if (!terminal.read(100ms)) continue;
    ++frames;
    while (terminal.read(3ms)) {
    }
  }
  const std::size_t bytes = terminal.output().size() - before;
  report(std::format("watching {}", title_of(all_games[game])),
         std::format("{} bytes a frame, {} a second, {:.1f}% of a core, {:.1f} MiB",
                     bytes / std::max<std::size_t>(frames, 1), bytes / 10,
                     10 * (cpu_seconds(terminal.pid()) - cpu), resident_mib(terminal.pid())));
}

}  // namespace

bool bench_client() {
  measure_starts();
  measure_keys_and_idling();
  for (std::size_t game = 0; game < all_games.size(); ++game) measure_watching(game);
  return true;
}

}  // namespace parlor::test
